package dev.millrace.hop.databases;

import static dev.millrace.hop.transform.Settings.with;
import static java.util.stream.Collectors.joining;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One of a project's connections: how to reach it, and how Hop writes names for it. */
final class Rdbms {
  private static final String SQLITE = "jdbc:sqlite:";
  private static final Pattern PLAIN = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");
  private static final Pattern SEARCH_PATH =
      Pattern.compile("(?i)set\\s+search_path\\s*(?:to\\s|=)\\s*(\\w+(?:\\s*,\\s*\\w+)*)\\s*;?");
  private static final Set<String> RESERVED =
      Set.of(
          ("add all alter and any array as asc between both by case cast check collate column condition constraint create cross"
                  + " current_date current_time current_timestamp current_user default delete desc distinct do drop else end except exists false fetch for foreign from full"
                  + " grant group having in index inner insert intersect interval into is join key keys leading left like limit natural not null offset on only or order outer"
                  + " primary range rank references right row rows select set some table then to trailing true union unique update user using values when where window with")
              .split(" "));

  final Vendor vendor;
  final Site site;
  private final Options attributes;
  private final Map<String, Object> login;

  /** Reads the connection that a transform or action names. */
  Rdbms(String written, Site site) {
    this.site = site;
    Variables variables = site.variables();
    boolean settled = RdbmsCheck.isSettled(written, site);
    String name = variables.fixed(written);
    Options connection = RdbmsCheck.definition(name, settled, site).child("rdbms/*");
    attributes = connection.child("attributes");
    try {
      connection.only("accessType", "0");
      connection.off("sshTunnelEnabled");
      String address = Address.of(connection, variables);
      if (settled) {
        RdbmsCheck.requireDriver(address, site);
      }
      vendor = Vendor.of(variables.peek(address));
      Credentials credentials = new Credentials(name, site);
      String user = connection.text("username");
      address = started(address, variables.fixed(attributes.text("SQL_CONNECT")).strip());
      login =
          vendor == Vendor.SQLITE
              ? with("url", file(address))
              : with(
                  "url",
                  credentials.address(address),
                  "user",
                  user.isEmpty() ? null : variables.live(user),
                  "password",
                  credentials.password(connection.text("password")));
    } catch (Refusal refusal) {
      Refusal placed =
          new Refusal("in the connection " + Failure.quote(name) + ", " + refusal.getMessage());
      throw settled && refusal instanceof Unsupported ? Unsupported.of(placed) : placed;
    }
  }

  /** Reads the connection of a transform that may write. */
  static Rdbms of(String written, Flow flow) {
    Rdbms database = new Rdbms(written, flow.site());
    // The run takes the file's one lock when it starts, so holding back the rows would not help.
    if (database.vendor == Vendor.SQLITE && flow.writesBesideOtherRuns()) {
      throw new Unsupported(
          "writing to SQLite in a pipeline with an executor",
          "put the two in actions of a workflow");
    }
    return database;
  }

  private String started(String address, String sql) {
    Matcher path = SEARCH_PATH.matcher(sql);
    if (vendor == Vendor.POSTGRESQL && path.matches()) {
      return Address.with(address, "currentSchema", path.group(1).replaceAll("\\s", ""));
    }
    if (!sql.isEmpty()) {
      throw new Unsupported(
          "SQL that runs after connecting", "move it to a SQL action, or to the address");
    }
    return address;
  }

  /** Hop's relative paths start in the working directory. */
  private Live file(String address) {
    Variables variables = site.variables();
    String name = variables.peek(address).substring(SQLITE.length());
    if (name.isEmpty() || name.matches("(?s)(/|file:|:|[A-Za-z]:).*")) {
      return variables.live(address);
    }
    return Live.literal(
        SQLITE
            + Path.of("").toAbsolutePath()
            + "/"
            + variables.fixed(address).substring(SQLITE.length()));
  }

  /** Returns the settings of a native type: the login, and then some keys and values. */
  Map<String, Object> settings(@Nullable Object... more) {
    Map<String, Object> settings = new LinkedHashMap<>(login);
    settings.putAll(with(more));
    return settings;
  }

  /** Returns the setting {@code create} of {@code sql}: Hop makes a missing SQLite file. */
  @Nullable Boolean makesFile() {
    return when(vendor == Vendor.SQLITE);
  }

  /** Returns a flag so that it is left out unless it is set. */
  static @Nullable Boolean when(boolean set) {
    return set ? Boolean.TRUE : null;
  }

  /** If not, Hop sends Y and N. */
  boolean hasBooleans() {
    return attributes.flag("SUPPORTS_BOOLEAN_DATA_TYPE", vendor == Vendor.POSTGRESQL);
  }

  /** Returns whether a field is a boolean that goes to a column of text as Y or N. */
  boolean sendsAsText(HopField field) {
    return field.type() == HopType.BOOLEAN && !hasBooleans();
  }

  /** Returns a name as it stands in SQL. */
  String quoted(String written) {
    String mark = vendor == Vendor.MYSQL ? "`" : "\"";
    return isQuoted(written)
        ? mark + spelt(written).replace(mark, mark + mark) + mark
        : spelt(written);
  }

  /** Returns a name as the database keeps it. */
  String stored(String written) {
    return isQuoted(written)
        ? spelt(written)
        : switch (vendor) {
          case POSTGRESQL -> written.toLowerCase(Locale.ROOT);
          case ORACLE, DB2, H2 -> written.toUpperCase(Locale.ROOT);
          default -> spelt(written);
        };
  }

  private boolean isQuoted(String written) {
    return attributes.flag("QUOTE_ALL_FIELDS")
        || !PLAIN.matcher(written).matches()
        || RESERVED.contains(written.toLowerCase(Locale.ROOT));
  }

  private String spelt(String written) {
    String bare = written.replaceFirst("^(?:\"([^\"]+)\"|`([^`]+)`|\\[([^]]+)])$", "$1$2$3");
    return attributes.flag("FORCE_IDENTIFIERS_TO_LOWERCASE")
        ? bare.toLowerCase(Locale.ROOT)
        : attributes.flag("FORCE_IDENTIFIERS_TO_UPPERCASE") ? bare.toUpperCase(Locale.ROOT) : bare;
  }

  /** Returns a table or sequence as it stands in SQL. */
  String qualified(String schema, String name) {
    return parts(schema, name).map(this::quoted).collect(joining("."));
  }

  /** Returns a table as a native setting names it. */
  String table(String schema, String name) {
    return parts(schema, name).map(this::stored).collect(joining("."));
  }

  private Stream<String> parts(String schema, String name) {
    String table = site.variables().fixed(name);
    // Only a name that is quoted as a whole has a dot of its own.
    List<String> parts =
        table.matches("\"[^\"]*\"|`[^`]*`") ? List.of(table) : List.of(table.split("\\.", -1));
    String owner = site.variables().fixed(parts.size() > 1 ? schema : owner(schema));
    return Stream.concat(Stream.of(owner).filter(each -> !each.isEmpty()), parts.stream());
  }

  private String owner(String schema) {
    return schema.isEmpty() ? attributes.text("PREFERRED_SCHEMA_NAME") : schema;
  }

  /** Like {@link #qualified}, for a workflow: a variable that may be set later stays in it. */
  String qualifiedLater(String schema, String name) {
    return Stream.of(owner(schema), name)
        .filter(part -> !part.isEmpty())
        .map(
            part -> {
              String now = site.variables().peek(part).replaceAll("\\$\\{[^}]*}", "x");
              return !Variables.namesIn(part).isEmpty() && quoted(now).equals(now)
                  ? part
                  : Stream.of(site.variables().fixed(part).split("\\.", -1))
                      .map(this::quoted)
                      .collect(joining("."));
            })
        .collect(joining("."));
  }

  /** Like {@link #table}, for a workflow. */
  Live tableLater(String schema, String name) {
    return Variables.namesIn(schema + name).isEmpty()
        ? Live.literal(table(schema, name))
        : site.variables().live(owner(schema).isEmpty() ? name : owner(schema) + "." + name);
  }
}
