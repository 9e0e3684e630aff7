package dev.millrace.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The code blocks of the pages that users read. */
final class Manual {
  private static final Pattern FENCED =
      Pattern.compile("^ *(`{3,}|~{3,})([^\n]*)\n(.*?)^ *\\1$", Pattern.DOTALL | Pattern.MULTILINE);
  private static final Pattern FILE_NAME = Pattern.compile("# (\\S+\\.yaml)\n");

  record Block(String page, long line, String language, String text) {
    /** Returns the name in a first line such as {@code # load.yaml}. */
    Optional<String> fileName() {
      Matcher name = FILE_NAME.matcher(text);
      return name.lookingAt() ? Optional.of(name.group(1)) : Optional.empty();
    }

    @Override
    public String toString() {
      return page + ":" + line;
    }
  }

  private Manual() {}

  static List<String> pages() throws IOException {
    try (Stream<Path> files = Files.walk(Launch.PROJECT.resolve("docs"))) {
      return Stream.concat(
              Stream.of("README.md"),
              files
                  .map(file -> Launch.PROJECT.relativize(file).toString())
                  .filter(name -> name.endsWith(".md"))
                  .sorted())
          .toList();
    }
  }

  static String page(String name) throws IOException {
    return Files.readString(Launch.PROJECT.resolve(name));
  }

  static List<Block> blocks(String name) throws IOException {
    String page = page(name);
    List<Block> blocks = new ArrayList<>();
    for (Matcher match = FENCED.matcher(page); match.find(); ) {
      long line = page.substring(0, match.start()).lines().count() + 1;
      blocks.add(new Block(name, line, match.group(2), match.group(3)));
    }
    return blocks;
  }

  /** Returns a page's blocks in a language. */
  static List<String> blocks(String name, String language) throws IOException {
    return blocks(name).stream()
        .filter(block -> block.language().equals(language))
        .map(Block::text)
        .toList();
  }
}
