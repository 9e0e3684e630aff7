package dev.millrace.hop.databases;

import static java.util.Objects.requireNonNull;

import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Variables;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Makes the JDBC address of a connection, with Hop's variables still in it. */
final class Address {
  private static final String EXTRA = "EXTRA_OPTION_";

  private Address() {}

  static String of(Options connection, Variables variables) {
    String manual = connection.text("manualUrl").strip();
    if (!manual.isEmpty()) {
      return manual;
    }
    String type = connection.tag().toUpperCase(Locale.ROOT);
    String address = base(type, connection, variables);
    Map<String, String> options = new TreeMap<>();
    for (Options attribute : connection.all("attributes/*")) {
      String prefix = EXTRA + type + ".";
      if (attribute.tag().toUpperCase(Locale.ROOT).startsWith(prefix)
          && !attribute.text().matches("|><EMPTY><")) {
        options.put(attribute.tag().substring(prefix.length()), attribute.text());
      }
    }
    for (String option : options.keySet()) {
      address = with(address, option, requireNonNull(options.get(option)));
    }
    return address;
  }

  /** Returns an address with one more option for its driver. */
  static String with(String address, String option, String value) {
    if (address.startsWith("jdbc:oracle:")) {
      throw new Unsupported(
          "the driver's option " + option, "write the connection's address by hand");
    }
    if (address.startsWith("jdbc:db2:")) {
      return address + (address.endsWith(";") ? "" : ":") + option + "=" + value + ";";
    }
    String separator =
        address.matches("(?s)jdbc:(h2|sqlserver|jtds|duckdb):.*")
            ? ";"
            : address.contains("?") ? "&" : "?";
    return address + separator + option + "=" + value;
  }

  private static String base(String type, Options connection, Variables variables) {
    String host = connection.text("hostname");
    String port = connection.text("port");
    String name = connection.text("databaseName");
    boolean hasPort = !variables.peek(port).matches("|0|-1");
    String server = hasPort ? host + ":" + port : host;
    String instance = connection.text("instanceName");
    return switch (type) {
      case "POSTGRESQL", "GREENPLUM", "COCKROACHDB" -> "jdbc:postgresql://" + server + "/" + name;
      case "MYSQL", "MARIADB", "DB2", "REDSHIFT", "MONETDB", "CLICKHOUSE" ->
          "jdbc:" + type.toLowerCase(Locale.ROOT) + "://" + server + "/" + name;
      case "VERTICA", "VERTICA5" -> "jdbc:vertica://" + server + "/" + name;
      case "CRATEDB" -> "jdbc:crate://" + server + "/" + name;
      case "SQLITE" -> "jdbc:sqlite:" + name;
      case "DUCKDB" -> "jdbc:duckdb:" + (name.equals("memory") ? "" : name);
      case "H2" ->
          variables.peek(name).startsWith("mem:") || (!hasPort && host.isEmpty())
              ? "jdbc:h2:" + name
              : "jdbc:h2:tcp://" + server + "/" + name;
      case "MSSQL" ->
          "jdbc:jtds:sqlserver://" + server + part("/", name) + part(";instance=", instance);
      case "MSSQLNATIVE" ->
          "jdbc:sqlserver://"
              + server
              + part("\\", hasPort ? "" : instance)
              + part(";databaseName=", name)
              + (connection.flag("usingIntegratedSecurity") ? ";integratedSecurity=true" : "");
      case "ORACLE" -> oracle(connection, server, name, variables.peek(name));
      default ->
          throw new Unsupported(
              "a connection of the type " + type + " without an address", "give it a manual URL");
    };
  }

  private static String oracle(Options connection, String server, String name, String known) {
    connection.off("useTcps");
    connection.only("tlsCredentialType", "NONE");
    connection.only("tnsAdmin");
    connection.only("connectionType", "AUTOMATIC", "SID", "SERVICE_NAME");
    if (server.isEmpty() || known.matches("(?s)[/:].*")) {
      return "jdbc:oracle:thin:@" + server + name;
    }
    return "jdbc:oracle:thin:@"
        + server
        + (connection.text("connectionType").equals("SERVICE_NAME") ? "/" : ":")
        + name;
  }

  private static String part(String prefix, String value) {
    return value.isEmpty() ? "" : prefix + value;
  }
}
