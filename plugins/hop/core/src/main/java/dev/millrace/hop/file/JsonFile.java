package dev.millrace.hop.file;

import dev.millrace.api.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Reads Hop's configuration and metadata. */
public final class JsonFile {
  private JsonFile() {}

  /**
   * Returns an object as options. An array's items become elements with its key, one after another.
   *
   * @throws Refusal if it cannot be read
   */
  public static Options read(Path file) {
    try (InputStream in = Files.newInputStream(file);
        JsonParser json = new JsonFactory().createParser(ObjectReadContext.empty(), in)) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        throw new Refusal(file + " holds no JSON object");
      }
      Options holder = new Options("", 0);
      add("", json, holder);
      return holder.children.get(0);
    } catch (NoSuchFileException e) {
      throw new Refusal("there is no file " + file);
    } catch (IOException e) {
      throw new Refusal("cannot read " + e.getMessage());
    } catch (JacksonException e) {
      // The parser's own words may quote a password.
      throw new Refusal(
          file
              + " is not valid JSON"
              + (e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr()));
    }
  }

  private static void add(String key, JsonParser json, Options parent) {
    if (json.currentToken() == JsonToken.START_ARRAY) {
      while (json.nextToken() != JsonToken.END_ARRAY) {
        add(key, json, parent);
      }
      return;
    }
    Options element = new Options(key, json.currentTokenLocation().getLineNr());
    parent.children.add(element);
    if (json.currentToken() == JsonToken.START_OBJECT) {
      while (json.nextValue() != JsonToken.END_OBJECT) {
        add(json.currentName(), json, element);
      }
    } else if (json.currentToken() != JsonToken.VALUE_NULL) {
      element.text.append(json.getString());
    }
  }
}
