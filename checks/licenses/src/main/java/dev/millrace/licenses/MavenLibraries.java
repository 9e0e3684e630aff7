package dev.millrace.licenses;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.cyclonedx.model.License;
import org.cyclonedx.model.LicenseChoice;
import org.cyclonedx.util.LicenseResolver;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;

/** Reads libraries from the local Maven repository: licences from a POM, and texts from a jar. */
final class MavenLibraries {
  /** Group, artifact, any classifier and version, as {@code dependency:list} writes them. */
  private static final Pattern LINE =
      Pattern.compile(
          "(?m)^ +([^:\\s]+):([^:]+):jar:(?:([^:\\s]+):)?([^:\\s]+):(?:compile|runtime)");

  private static final Pattern LEGAL =
      Pattern.compile("(?i)(?<![a-z])(licen[cs]e|notice|copying)(?!.*(\\.class|/)$)");
  private static final Pattern LICENSE = Pattern.compile("(?i)licen[cs]e|copying");

  /** The SPDX ids of licences that POMs give a name or address which CycloneDX does not know. */
  private static final Map<String, String> IDS =
      Map.of(
          "Go License", "BSD-3-Clause",
          "BSD License 2.0", "BSD-3-Clause",
          "https://github.com/dom4j/dom4j/blob/master/LICENSE", "Plexus");

  private final Path repository;

  MavenLibraries(Path repository) {
    this.repository = repository;
  }

  /** Returns those that the output of {@code dependency:list} names. */
  List<Library> listedIn(String list) throws IOException {
    List<Library> libraries = new ArrayList<>();
    for (Matcher line = LINE.matcher(list); line.find(); ) {
      Library own = Library.own(line.group(1), line.group(2), line.group(4));
      libraries.add(
          own.isOwn() ? own : read(own, line.group(3) == null ? "" : "-" + line.group(3)));
    }
    return libraries;
  }

  private Library read(Library named, String classifier) throws IOException {
    String group = named.group();
    Element pom = pom(group, named.name(), named.version());
    List<License> licenses = licenses(pom);
    Map<String, byte[]> texts =
        texts(file(group, named.name(), named.version(), classifier + ".jar"));
    if (texts.keySet().stream().noneMatch(name -> LICENSE.matcher(name).find())) {
      texts.put("LICENSE.txt", standardText(named, pom, licenses).getBytes(UTF_8));
    }
    return new Library("maven", group, named.name(), named.version(), licenses, texts);
  }

  private static Map<String, byte[]> texts(Path path) throws IOException {
    Map<String, byte[]> texts = new TreeMap<>();
    try (ZipFile jar = new ZipFile(path.toFile())) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (LEGAL.matcher(entry.getName()).find()) {
          String name = entry.getName().replace("META-INF/", "").replaceAll("[/\\\\]", "-");
          texts.put(name, jar.getInputStream(entry).readAllBytes());
        }
      }
    }
    return texts;
  }

  private List<License> licenses(Element pom) throws IOException {
    List<License> licenses = new ArrayList<>();
    for (Element declared : inherited(pom, "licenses")) {
      licenses.add(license(text(declared, "name"), text(declared, "url")));
    }
    return licenses;
  }

  /** The address comes first, since a name such as "BSD" may mean several licences. */
  static License license(String name, String url) {
    for (String word : List.of(IDS.getOrDefault(url, url), IDS.getOrDefault(name, name))) {
      LicenseChoice known = word.isEmpty() ? null : LicenseResolver.resolve(word, false);
      if (known != null && known.getLicenses() != null) {
        return known.getLicenses().get(0);
      }
    }
    License other = new License();
    other.setName(name);
    other.setUrl(url.isEmpty() ? null : url);
    return other;
  }

  /** For a jar that has no text of its own. */
  private String standardText(Library library, Element pom, List<License> licenses)
      throws IOException {
    List<String> holders = new ArrayList<>();
    inherited(pom, "organization").stream()
        .filter(each -> each.getTagName().equals("name"))
        .forEach(name -> holders.add(name.getTextContent().strip()));
    if (holders.isEmpty()) {
      inherited(pom, "developers").forEach(developer -> holders.add(text(developer, "name")));
    }
    holders.removeIf(String::isEmpty);
    StringBuilder text = new StringBuilder();
    for (License license : licenses) {
      try (InputStream in =
          LicenseResolver.class.getResourceAsStream("/licenses/" + license.getId() + ".txt")) {
        text.append(in == null ? "" : "\n" + new String(in.readAllBytes(), UTF_8));
      }
    }
    if (text.isEmpty()) {
      throw new IOException(
          library.packageUrl() + " has no licence in its jar, and its POM names no known one");
    }
    return "The jar of %s holds no licence. This is the standard text of what its POM names.\n%s%s"
        .formatted(
            library.name(),
            holders.isEmpty() ? "" : "Its authors: " + String.join(", ", holders) + ".\n",
            text);
  }

  /** Returns what is inside an element of a POM, or of its nearest parent that has one. */
  private List<Element> inherited(Element pom, String tag) throws IOException {
    List<Element> own = children(pom, tag);
    List<Element> parents = children(pom, "parent");
    if (!own.isEmpty() || parents.isEmpty()) {
      return own.stream().flatMap(each -> children(each, "*").stream()).toList();
    }
    Element parent = parents.get(0);
    return inherited(
        pom(text(parent, "groupId"), text(parent, "artifactId"), text(parent, "version")), tag);
  }

  private Element pom(String group, String name, String version) throws IOException {
    Path file = file(group, name, version, ".pom");
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
      factory.setAttribute(XMLConstants.ACCESS_EXTERNAL_DTD, "");
      return factory.newDocumentBuilder().parse(file.toFile()).getDocumentElement();
    } catch (ParserConfigurationException | SAXException e) {
      throw new IOException("cannot read " + file, e);
    }
  }

  private Path file(String group, String name, String version, String ending) {
    return repository.resolve(
        String.join("/", group.replace('.', '/'), name, version, name + "-" + version + ending));
  }

  private static String text(Element parent, String tag) {
    return children(parent, tag).stream()
        .map(child -> child.getTextContent().strip())
        .findFirst()
        .orElse("");
  }

  private static List<Element> children(Element parent, String tag) {
    List<Element> children = new ArrayList<>();
    for (Node node = parent.getFirstChild(); node != null; node = node.getNextSibling()) {
      if (node instanceof Element child && (tag.equals("*") || tag.equals(child.getTagName()))) {
        children.add(child);
      }
    }
    return children;
  }
}
