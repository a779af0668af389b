title: A small grep
build: {command: make}
run: ./search
tests:
  - {args: [the, poem.txt], files: [tests/poem.txt], visible: true}
  - {args: [], exit: 1, stderr: {contains: usage}}
  - {command: "cat poem.txt | ./search the", files: [tests/poem.txt]}
  - {folder: tests/io, points: 5}
