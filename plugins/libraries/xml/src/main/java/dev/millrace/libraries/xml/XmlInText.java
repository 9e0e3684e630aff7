package dev.millrace.libraries.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.file.InputFile;
import dev.millrace.api.run.Failure;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.OptionalLong;

/** XML that is a value, and no file. */
public final class XmlInText implements InputFile {
  private final String name;
  private final byte[] bytes;

  private XmlInText(String name, String text) {
    this.name = name;
    bytes = text.getBytes(UTF_8);
  }

  /**
   * Opens some text, whatever encoding it declares.
   *
   * @param name what messages call it
   */
  public static XmlFile open(String name, String text) throws IOException {
    if (text.isEmpty()) {
      throw new Failure(name + " is empty");
    }
    return new XmlFile(new XmlInText(name, text), UTF_8, false);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public OptionalLong size() {
    return OptionalLong.of(bytes.length);
  }

  @Override
  public InputStream open() {
    return new ByteArrayInputStream(bytes);
  }

  @Override
  public SeekableByteChannel channel() throws IOException {
    throw new IOException("XML is read in order");
  }
}
