title: Linked list
submit: [IntList.java]
tests:
  - {suite: tests/BasicTest.java, points: 6, visible: true}
  - {suite: tests/HiddenTest.java, points: 10}
  - {forbid: [java.util.LinkedList, java.util.ArrayList], points: 4}
