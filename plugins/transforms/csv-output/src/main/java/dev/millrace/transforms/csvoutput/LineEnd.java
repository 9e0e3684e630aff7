package dev.millrace.transforms.csvoutput;

/** What ends a row. */
public enum LineEnd {
  LF("\n"),
  CRLF("\r\n"),
  CR("\r"),
  NONE("");

  final String text;

  LineEnd(String text) {
    this.text = text;
  }
}
