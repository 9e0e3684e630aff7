package dev.millrace.libraries.xml;

import java.io.IOException;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamReader;

/** A document's events, with each text and each CDATA section in one piece. */
public final class JoinedText {
  private final XmlFile file;
  private final StringBuilder text = new StringBuilder();
  private boolean isAhead;
  private int line = 1;
  private int column = 1;

  /** Starts before the first element. */
  public JoinedText(XmlFile file) {
    this.file = file;
  }

  /** Moves on. Unless that gives text, the file's event is the one that is returned. */
  public int next() throws IOException {
    XMLStreamReader event = file.event();
    if (!isAhead) {
      file.next();
    }
    int kind = event.getEventType();
    javax.xml.stream.Location start = event.getLocation();
    line = start.getLineNumber();
    column = start.getColumnNumber();
    isAhead = kind == XMLStreamConstants.CHARACTERS || kind == XMLStreamConstants.CDATA;
    text.setLength(0);
    while (isAhead && event.getEventType() == kind) {
      text.append(event.getTextCharacters(), event.getTextStart(), event.getTextLength());
      if (text.length() > XmlFile.MOST_BYTES) {
        throw file.failure("a text is longer than the limit of 16 Mi characters");
      }
      file.next();
    }
    return kind;
  }

  /** Returns the present text. */
  public String text() {
    return text.toString();
  }

  /** Returns the line on which the event starts. */
  public long line() {
    return line;
  }

  /** Returns its column there. */
  public long column() {
    return column;
  }
}
