package dev.millrace.engine.position;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.incremental.PositionStore;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Mask;
import dev.millrace.engine.definition.Environment;
import dev.millrace.engine.definition.PipelineDefinition;
import dev.millrace.engine.file.OwnOutputs;
import dev.millrace.engine.position.PositionHeader.Line;
import dev.millrace.engine.settings.Secrets;
import dev.millrace.engine.yaml.Node;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Whose a position is. An id is three hashes: of the pipeline and the transform, of what is read,
 * and of the tables that are filled, with the parameters that only may choose rows. No part depends
 * on the machine or on where the project is.
 */
final class PositionIdentity {
  static final int PART = 16;
  private static final int LONGEST_SOURCE_SHOWN = 500;

  /** The lines that say whose it is. */
  final PositionHeader header;

  final String id;

  /** What is read, in the source's own words. */
  final String source;

  private final GivenValues given;

  PositionIdentity(
      Positions.Declared source,
      DecidingSettings deciding,
      List<PositionStore> targets,
      PipelineDefinition pipeline,
      Environment environment) {
    Path file = OwnOutputs.real(pipeline.document().file().toAbsolutePath());
    Path project = environment.portable().project();
    Path root = project == null ? null : OwnOutputs.real(project).getParent();
    String name =
        root != null && file.startsWith(root)
            ? root.relativize(file).toString().replace('\\', '/')
            : String.valueOf(file.getFileName());
    this.source = source.source();
    String cursor = source.cursor() == null ? "" : source.cursor().name();

    // Runs that differ in these take different rows of one source.
    Set<String> parted = new TreeSet<>(source.settings().parameters().keySet());
    Set<String> choices = new TreeSet<>();
    List<WrittenSettings> filters = new ArrayList<>(deciding.tests);
    Node state = pipeline.document().root().get("state");
    if (state != null) {
      filters.add(new WrittenSettings(state, pipeline.parameters()));
    }
    for (WrittenSettings filter : filters) {
      filter
          .parameters()
          .forEach(
              (parameter, value) -> {
                parted.add(parameter);
                choices.add(parameter + "=" + value);
              });
    }
    String read = hash(List.of(source.source(), cursor, hash(choices)));
    given = new GivenValues();
    given.addUsedBy(source.settings());
    given.addAccountIn(source.settings());
    deciding.connections.forEach(given::addAccountIn);
    if (source.cursor() != null) {
      // Files are the same whoever reads them.
      given.addTokensIn(source.settings(), environment);
      deciding.connections.forEach(each -> given.addTokensIn(each, environment));
    }
    Stream.of(deciding.connections, deciding.tests, deciding.possible)
        .forEach(all -> all.forEach(given::addUsedBy));
    Set<String> tables = new TreeSet<>();
    targets.forEach(target -> tables.add(target.table()));
    String picked = environment.name().orElse("");
    id =
        hash(List.of(name, source.transform()))
            + read
            + hash(
                List.of(
                    hash(tables.isEmpty() ? List.of("", picked) : tables),
                    hash(given.digests(read))));

    Secrets secrets = pipeline.parameters().secrets();
    String shown = new Mask(secrets.variables().values()).apply(secrets.masked(source.source()));
    header = source.reading().copy();
    header
        .add(Line.PIPELINE, name)
        .add(Line.TRANSFORM, source.transform())
        .add(
            Line.SOURCE,
            shown.length() > LONGEST_SOURCE_SHOWN
                ? shown.substring(0, LONGEST_SOURCE_SHOWN) + "..."
                : shown)
        .add(Line.DIGEST, hash(List.of(source.source())))
        .add(Line.CURSOR, source.cursor() == null ? null : cursor)
        .add(Line.ENVIRONMENT, environment.name().orElse(null))
        .add(Line.PATH, file.toString())
        .add(Line.PARAMETERS, hash(List.of(hash(choices), hash(givenTo(source, pipeline)))));
    parted.forEach(parameter -> header.add(Line.PARTED, parameter));
    given.digests(read).forEach(digest -> header.add(Line.GIVEN, digest));
    deciding.filters.forEach(filter -> header.add(Line.FILTER, filter));
    deciding.failing.forEach(piece -> header.add(Line.FAILING, piece));
    deciding.reading.forEach(piece -> header.add(Line.READING, piece));
    deciding.makers.forEach((field, names) -> header.add(Line.MAKERS, field + "=" + names.size()));
    deciding.routes.forEach(route -> header.add(Line.ROUTE, route));
    tables.forEach(table -> header.add(Line.TABLE, table));
    Set<String> choosing = new TreeSet<>(parted);
    deciding.connections.forEach(each -> choosing.addAll(each.parameters().keySet()));
    ParameterDefaults.addTo(header, choosing, pipeline.parameters(), id.substring(0, PART));
  }

  /** Returns a hash of the values of the source's tokens, which is not to be stored. */
  String tokens() {
    return hash(given.tokens);
  }

  /** Returns the names of those that had other values, and that the user has not ruled out. */
  List<String> otherValuesIn(PositionHeader then) {
    return otherValuesIn(then, id);
  }

  /** The same, for a position that may be that of another source. */
  List<String> otherValuesIn(StoredPosition other) {
    return otherValuesIn(other.header(), other.id());
  }

  private List<String> otherValuesIn(PositionHeader then, String itsId) {
    List<String> known = then.all(Line.GIVEN).stream().map(GivenValues::nameIn).toList();
    return given.digests(itsId.substring(PART, 2 * PART)).stream()
        .filter(value -> !then.all(Line.GIVEN).contains(value))
        .map(GivenValues::nameIn)
        .filter(name -> known.contains(name) && !then.all(Line.SHARED).contains(name))
        .distinct()
        .toList();
  }

  /** Returns the parameters that the source names, or that its connection may. */
  private static List<String> givenTo(Positions.Declared source, PipelineDefinition pipeline) {
    Map<String, Argument> all = new TreeMap<>(source.settings().view().values());
    Node transforms = pipeline.document().root().get("transforms");
    List<String> values = new ArrayList<>();
    all.forEach(
        (name, value) -> {
          boolean mayCount =
              names(source.settings().with(), name)
                  || (!value.inherited() && (transforms == null || !names(transforms, name)));
          if (mayCount && !pipeline.parameters().secrets().mayHold(name, value.text())) {
            values.add(name + "=" + value.text());
          }
        });
    return values;
  }

  private static boolean names(Node node, String parameter) {
    return node.scalars().anyMatch(text -> WrittenSettings.names(text.text(), parameter));
  }

  static String hash(Collection<String> texts) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      texts.forEach(text -> digest.update((text.length() + ":" + text).getBytes(UTF_8)));
      return HexFormat.of().formatHex(digest.digest(), 0, PART / 2);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java has SHA-256", e);
    }
  }

  /** Returns the start of the ids of this transform, for this source, whatever the tables. */
  String prefix() {
    return id.substring(0, 2 * PART);
  }

  /** Returns the id of its copy in the folder. Environments may fill tables of one name. */
  String idOfCopy() {
    return prefix() + hash(List.of(id, header.get(Line.ENVIRONMENT)));
  }

  boolean hasNameOf(StoredPosition other) {
    return id.regionMatches(0, other.id(), 0, PART);
  }

  boolean hasSourceOf(StoredPosition other) {
    return id.regionMatches(PART, other.id(), PART, PART);
  }
}
