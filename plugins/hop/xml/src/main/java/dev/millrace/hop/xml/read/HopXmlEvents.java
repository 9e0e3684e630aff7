package dev.millrace.hop.xml.read;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static javax.xml.stream.XMLStreamConstants.ATTRIBUTE;
import static javax.xml.stream.XMLStreamConstants.CDATA;
import static javax.xml.stream.XMLStreamConstants.CHARACTERS;
import static javax.xml.stream.XMLStreamConstants.END_DOCUMENT;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.NAMESPACE;
import static javax.xml.stream.XMLStreamConstants.START_DOCUMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Inline;
import dev.millrace.hop.input.FileRows;
import dev.millrace.hop.input.FileSearch;
import dev.millrace.hop.input.FileSource;
import dev.millrace.libraries.xml.JoinedText;
import dev.millrace.libraries.xml.XmlFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Streams XML as Hop does. */
@TransformType("hop-xml-events")
@Doc(
    "For files from Apache Hop: gives a row for each tag, attribute and text of XML in files or in a field.")
public final class HopXmlEvents implements Transform<HopXmlEvents.Settings> {
  /** Something that a row tells of its event. */
  public enum Item {
    ROW_NUMBER(Type.INTEGER),
    KIND_NUMBER(Type.INTEGER),
    KIND(Type.TEXT),
    LINE(Type.INTEGER),
    COLUMN(Type.INTEGER),
    ID(Type.INTEGER),
    PARENT_ID(Type.INTEGER),
    LEVEL(Type.INTEGER),
    PATH(Type.TEXT),
    PARENT_PATH(Type.TEXT),
    NAME(Type.TEXT),
    VALUE(Type.TEXT);

    private final Type type;

    Item(Type type) {
      this.type = type;
    }

    /** Returns that of its field. */
    public Type type() {
      return type;
    }
  }

  public record Settings(
      @Inline FileSource source,
      @Inline XmlSource xml,
      @Doc("The fields to add, each with what it tells.") Map<String, Item> fields,
      @Default("false") @Doc("Keep the prefixes of names, and give rows for their declarations.")
          boolean namespaces,
      @Default("true") @Doc("Trim text, and leave it out if it is blank.") boolean trim,
      @Default("0") @Doc("How many of each document's first rows to leave out.") long skip,
      @Default("0")
          @Doc(
              "End at the first whole tag or text that brings a document to so many rows; 0 for never.")
          long endAfter) {}

  private static final Map<Integer, String> KINDS =
      Map.of(
          START_DOCUMENT, "START_DOCUMENT",
          END_DOCUMENT, "END_DOCUMENT",
          START_ELEMENT, "START_ELEMENT",
          END_ELEMENT, "END_ELEMENT",
          ATTRIBUTE, "ATTRIBUTE",
          NAMESPACE, "NAMESPACE",
          CHARACTERS, "CHARACTERS",
          CDATA, "CDATA");

  @Override
  public Plan plan(Settings settings, Planning planning) {
    return settings
        .source()
        .plan(
            planning,
            FileSearch.Use.READ,
            output ->
                settings.fields().forEach((name, item) -> output.add(new Field(name, item.type()))),
            (out, context) -> read(settings, out));
  }

  private static void read(Settings settings, FileRows out) throws IOException {
    AtomicBoolean ended = new AtomicBoolean();
    settings
        .xml()
        .forEach(
            settings.source(),
            out,
            (document, row) -> {
              if (!ended.get()) {
                try (XmlFile file = document.open()) {
                  ended.set(!new Walk(settings, file, row, out).toEnd());
                }
              }
            });
    if (ended.get()) {
      out.search().stoppedEarly();
    }
  }

  /** An element that has started, or the document around them. */
  private record Open(long id, long level, String name, String path, @Nullable Open parent) {}

  /** The way through one document. */
  private static final class Walk {
    private final Settings settings;
    private final XMLStreamReader event;
    private final JoinedText events;
    private final List<@Nullable Object> row;
    private final FileRows out;
    private Open open = new Open(0, 0, "", "", null);
    private long elements;
    private long count;

    Walk(Settings settings, XmlFile file, List<@Nullable Object> row, FileRows out) {
      this.settings = settings;
      this.row = row;
      this.out = out;
      event = file.event();
      events = new JoinedText(file);
    }

    /** Returns false if the limit was reached. */
    boolean toEnd() throws IOException {
      for (int kind = START_DOCUMENT; ; kind = events.next()) {
        long before = count;
        switch (kind) {
          case START_DOCUMENT, END_DOCUMENT -> give(kind, null, null);
          case START_ELEMENT -> start();
          case END_ELEMENT -> {
            give(kind, open.name(), null);
            open = requireNonNull(open.parent());
          }
          case CHARACTERS, CDATA -> {
            String text = settings.trim() ? events.text().strip() : events.text();
            if (!text.isEmpty() && settings.fields().containsValue(Item.VALUE)) {
              give(kind, open.name(), text);
            }
          }
          default -> {}
        }
        // Hop does not look at its limit after an end tag.
        if (settings.endAfter() > 0
            && count >= settings.endAfter()
            && count > before
            && kind != END_ELEMENT) {
          return false;
        } else if (kind == END_DOCUMENT) {
          return true;
        }
      }
    }

    private void start() {
      String name = name(event.getPrefix(), event.getLocalName());
      open = new Open(++elements, open.level() + 1, name, open.path() + "/" + name, open);
      give(START_ELEMENT, name, null);
      for (int i = 0; settings.namespaces() && i < event.getNamespaceCount(); i++) {
        give(
            NAMESPACE,
            requireNonNullElse(event.getNamespacePrefix(i), ""),
            event.getNamespaceURI(i));
      }
      for (int i = 0; i < event.getAttributeCount(); i++) {
        give(
            ATTRIBUTE,
            name(event.getAttributePrefix(i), event.getAttributeLocalName(i)),
            event.getAttributeValue(i));
      }
    }

    private String name(@Nullable String prefix, String local) {
      return settings.namespaces() && prefix != null && !prefix.isEmpty()
          ? prefix + ":" + local
          : local;
    }

    private void give(int kind, @Nullable String name, @Nullable String value) {
      if (++count <= settings.skip()) {
        return;
      }
      Open parent = open.parent();
      List<@Nullable Object> values = new ArrayList<>();
      for (Item item : settings.fields().values()) {
        values.add(
            switch (item) {
              case ROW_NUMBER -> count;
              case KIND_NUMBER -> (long) kind;
              case KIND -> KINDS.get(kind);
              case LINE -> events.line();
              case COLUMN -> events.column();
              case ID -> open.id();
              case PARENT_ID -> parent == null ? null : parent.id();
              case LEVEL -> open.level();
              case PATH -> open.path();
              case PARENT_PATH -> parent == null ? null : parent.path();
              case NAME -> name;
              case VALUE -> value;
            });
      }
      out.add(row, values);
    }
  }
}
