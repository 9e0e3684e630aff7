package dev.millrace.libraries.xml;

import static java.util.Objects.requireNonNullElse;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.sr.BasicStreamReader;
import com.ctc.wstx.stax.WstxInputFactory;
import dev.millrace.api.file.DecompressingStream;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.run.Failure;
import java.io.Closeable;
import java.io.IOException;
import java.io.StringReader;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.List;
import java.util.zip.ZipException;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLResolver;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.events.EntityDeclaration;
import org.codehaus.stax2.XMLInputFactory2;
import org.codehaus.stax2.XMLStreamLocation2;
import org.jspecify.annotations.Nullable;

/** An open file, as a series of events. It fetches nothing, and holds the parser to the limits. */
public final class XmlFile implements Closeable {
  public static final int MOST_DEPTH = 1000;

  /** Of a row, and in characters, of a text, a tag or a comment. */
  public static final int MOST_BYTES = 16 << 20;

  private static final int MOST_NAMES = 100_000;
  private static final int LONGEST_DOCTYPE = 250_000;
  private static final int EXPANSIONS_IN_DOCTYPE = 100;

  /** Entities may add so many characters, and {@link #LEAST_ENTITY} for each one of the file. */
  private static final long FREE_EXPANSION = 10_000_000;

  /** A shorter entity counts as this long, since an empty one takes time too. */
  private static final int LEAST_ENTITY = 100;

  private static final String LONG_DOCTYPE =
      "the DOCTYPE, or something else before the first element, is longer than the limit of 250,000 characters";
  private static final String LONG_PART =
      "a text, a tag or a comment is longer than the limit of 16 Mi characters";

  private final String name;
  private final DecompressingStream content;
  private final XmlCharacters characters;
  private final BasicStreamReader parser;

  /** For each depth, whether {@code xml:space} keeps its white space. */
  private final boolean[] preserves = new boolean[MOST_DEPTH + 2];

  private int depth;
  private int event;
  private boolean inProlog = true;

  /** Zero if the file declares none. */
  private int longestEntity;

  /** How many characters had been read when the limits were last seen to. */
  private long checkedAt = -1;

  /**
   * Opens a file.
   *
   * @param recalls whether {@link #textSince} will be asked
   */
  public XmlFile(InputFile file, @Nullable Charset encoding, boolean recalls) throws IOException {
    name = file.name();
    content = new DecompressingStream(file);
    boolean opened = false;
    try {
      Charset stated = encoding != null ? encoding : file.charset().orElse(null);
      characters = new XmlCharacters(content, stated, recalls);
      characters.allow(LONGEST_DOCTYPE, LONG_DOCTYPE);
      parser = (BasicStreamReader) factory().createXMLStreamReader(characters);
      opened = true;
    } catch (XMLStreamException | IOException e) {
      throw explain(e, 1);
    } finally {
      if (!opened) {
        content.close();
      }
    }
  }

  private static XMLInputFactory factory() {
    XMLInputFactory factory = new WstxInputFactory();
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    XMLResolver emptyDtd = (publicId, systemId, base, namespace) -> new StringReader("");
    factory.setProperty(WstxInputProperties.P_DTD_RESOLVER, emptyDtd);
    factory.setProperty(WstxInputProperties.P_CACHE_DTDS, false);
    factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
    factory.setProperty(WstxInputProperties.P_INPUT_BUFFER_LENGTH, XmlCharacters.BUFFER);
    factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, MOST_DEPTH);
    factory.setProperty(WstxInputProperties.P_MAX_TEXT_LENGTH, MOST_BYTES);
    factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, MOST_BYTES);
    factory.setProperty(WstxInputProperties.P_MAX_ENTITY_COUNT, EXPANSIONS_IN_DOCTYPE);
    return factory;
  }

  /**
   * Moves on, and returns one of {@link XMLStreamConstants}. All text is {@code CHARACTERS}.
   *
   * @throws Failure if the file is malformed, or passes a limit
   */
  public int next() throws IOException {
    if (event == XMLStreamConstants.END_ELEMENT) {
      depth--;
    }
    if (!inProlog) {
      characters.allow(MOST_BYTES, LONG_PART);
    }
    if (checkedAt != characters.count()) {
      checkedAt = characters.count();
      checkNames();
      allowExpansions();
    }
    try {
      event = parser.next();
    } catch (XMLStreamException e) {
      throw explain(e, lineOf(parser.getLocationInfo().getCurrentLocation()));
    }
    switch (event) {
      case XMLStreamConstants.START_ELEMENT -> enter();
      case XMLStreamConstants.DTD -> measureEntities();
      case XMLStreamConstants.CDATA, XMLStreamConstants.SPACE -> {
        return XMLStreamConstants.CHARACTERS;
      }
      default -> {}
    }
    return event;
  }

  private void enter() {
    inProlog = false;
    String space =
        attributes() == 0 ? null : parser.getAttributeValue(XMLConstants.XML_NS_URI, "space");
    depth++;
    preserves[depth] = space == null ? preserves[depth - 1] : space.equals("preserve");
  }

  private void measureEntities() {
    if (parser.getProperty("javax.xml.stream.entities") instanceof List<?> entities) {
      for (Object entity : entities) {
        String text = requireNonNullElse(((EntityDeclaration) entity).getReplacementText(), "");
        longestEntity = Math.max(longestEntity, Math.max(LEAST_ENTITY, text.length()));
      }
    }
    allowExpansions();
  }

  /** The parser limits their number in a whole file, so that must grow as a large one is read. */
  private void allowExpansions() {
    if (longestEntity > 0) {
      long most = (FREE_EXPANSION + LEAST_ENTITY * characters.count()) / longestEntity;
      parser.setProperty(WstxInputProperties.P_MAX_ENTITY_COUNT, most);
    }
  }

  /** The parser keeps each name that it meets, also outside the rows. */
  private void checkNames() {
    if (parser.getConfig().getSymbols().size() > MOST_NAMES) {
      throw failure("the file has more than the limit of 100,000 different names");
    }
  }

  /** Returns the present event, to look at. Only {@link #next} may move on. */
  public XMLStreamReader event() {
    return parser;
  }

  /** Returns the name to use in messages. */
  public String name() {
    return name;
  }

  public long bytesRead() {
    return content.storedBytesRead();
  }

  /** Returns that of the element which starts, ends or holds the text. The root's is 1. */
  public int depth() {
    return depth;
  }

  public String local() {
    return parser.getLocalName();
  }

  public String namespace() {
    return requireNonNullElse(parser.getNamespaceURI(), "");
  }

  public String prefix() {
    return requireNonNullElse(parser.getPrefix(), "");
  }

  public int attributes() {
    return parser.getAttributeCount();
  }

  public String attributeValue(int index) {
    return parser.getAttributeValue(index);
  }

  /** Returns whether the text is CDATA, or `xml:space` keeps its white space. */
  public boolean isLiteral() {
    return event == XMLStreamConstants.CDATA || preserves[depth];
  }

  public boolean isBlank() {
    return parser.isWhiteSpace();
  }

  /** Returns the line on which the event starts. */
  public long line() {
    return lineOf(parser.getLocationInfo().getStartLocation());
  }

  /** Returns where the event starts, for {@link #textSince}. */
  public long offset() {
    return parser.getLocationInfo().getStartingCharOffset();
  }

  /** Returns the file's text from an offset to the end of the event, or null if that is long. */
  public @Nullable CharBuffer textSince(long offset) throws IOException {
    try {
      return parser.getLocationInfo().getStartLocation().getContext() != null
          ? null // The event is part of an entity.
          : characters.recall(offset, parser.getLocationInfo().getEndingCharOffset());
    } catch (XMLStreamException e) {
      throw explain(e, line());
    }
  }

  /** Returns a failure that names the line of the event. */
  public Failure failure(String cause) {
    return failure(line(), cause);
  }

  public Failure failure(long line, String cause) {
    return new Failure(name + ":" + line + ": " + cause);
  }

  /** Inside an entity, it gives the line that refers to that. */
  private static long lineOf(XMLStreamLocation2 location) {
    return location.getContext() != null
        ? lineOf(location.getContext())
        : Integer.toUnsignedLong(location.getLineNumber());
  }

  /** Returns a fault of the file's content, and throws any other. */
  private Failure explain(Exception thrown, long line) throws IOException {
    Throwable cause =
        thrown instanceof XMLStreamException && thrown.getCause() instanceof IOException io
            ? io
            : thrown;
    String message = String.valueOf(cause.getMessage());
    if (cause instanceof ZipException) {
      return new Failure(message, cause);
    } else if (cause instanceof XmlCharacters.Unreadable) {
      return failure(line, message);
    } else if (cause instanceof IOException io) {
      throw io;
    }
    return failure(line, reword(message.lines().findFirst().orElse("")));
  }

  private static String reword(String message) {
    if (message.contains("external") && message.contains("entity \"")) {
      return "the file refers to the external entity \"%s\", and those are never read; put its text in the file"
          .formatted(message.split("\"", -1)[1]);
    } else if (message.startsWith("Undeclared general entity")) {
      return "the entity \"%s\" is not declared in the file, and no external DTD is read; declare it in the DOCTYPE, or write the character itself"
          .formatted(message.split("\"", -1)[1]);
    } else if (message.startsWith("Maximum entity expansion")) {
      return "the file's entities expand beyond the limit; put their text in their place";
    } else if (message.startsWith("Maximum Element Depth")) {
      return "elements nest deeper than the limit of 1,000 levels";
    } else if (message.startsWith("Text size") || message.startsWith("Maximum attribute size")) {
      return LONG_PART;
    } else if (message.startsWith("Attribute limit")) {
      return "an element has more than the limit of 1,000 attributes";
    } else if (message.startsWith("Unexpected EOF in prolog")) {
      return "the file is empty, or ends before its first element";
    } else if (message.startsWith("Unexpected EOF")
        || message.startsWith("Unexpected end of input")) {
      return "the file is cut off: " + message;
    } else if (message.startsWith("Illegal processing instruction target")) {
      return "not valid XML: `<?xml` may stand only at the very start of a file; remove what is before it";
    }
    return "not valid XML: " + message;
  }

  @Override
  public void close() throws IOException {
    content.close();
  }
}
