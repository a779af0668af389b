"""Every row of the table, in order."""
from bench.rows import (assignment, classroom, compare, contest, edit, reference, run, serve,
                        serve_load, setter, warm_start)

ROWS = (run.ROWS + warm_start.ROWS + edit.ROWS + classroom.ROWS + assignment.ROWS + compare.ROWS
        + setter.ROWS + reference.ROWS + serve.ROWS + serve_load.ROWS + contest.ROWS)
