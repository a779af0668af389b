"""Every row of the table, in order."""
from bench.rows import (assignment, classroom, compare, contest, edit, practice, reference, run,
                        serve, serve_load, setter, shape, warm_start)

ROWS = (run.ROWS + warm_start.ROWS + edit.ROWS + classroom.ROWS + assignment.ROWS + compare.ROWS
        + setter.ROWS + shape.ROWS + practice.ROWS + reference.ROWS + serve.ROWS + serve_load.ROWS
        + contest.ROWS)
