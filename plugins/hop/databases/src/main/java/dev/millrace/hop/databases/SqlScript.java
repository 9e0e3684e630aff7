package dev.millrace.hop.databases;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.project.Variables;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;

/** The action that runs statements. As in Hop, each commits by itself. */
@ExtensionOf(point = ActionTranslator.class, name = "sql")
public final class SqlScript implements ActionTranslator {
  @Override
  public List<NativeAction> translate(Options options, Site site) {
    Rdbms database = new Rdbms(options.required("connection"), site);
    boolean substitutes = isSet(options, "useVariableSubstitution");
    // The other two drivers take one statement at a time.
    boolean whole =
        isSet(options, "sendOneStatement")
            && database.vendor != Vendor.SQLITE
            && database.vendor != Vendor.MYSQL;
    Map<String, Object> more =
        with(
            "transaction",
            false,
            "split",
            whole ? Boolean.FALSE : null,
            "create",
            database.makesFile());
    String file = isSet(options, "sqlfromfile") ? options.required("sqlfilename") : "";
    String encoding = site.variables().fixed(options.text("sqlfilename_encoding"));
    String sql = options.text("sql");
    options.ignore("sqlfilename");
    HopSql translation = HopSql.ofAction(database);
    Map<String, Object> settings;
    if (!file.isEmpty() && !substitutes && encoding.matches("(?i)|utf-?8")) {
      settings = database.settings("file", site.variables().path(file), "bind", false);
    } else {
      sql = file.isEmpty() ? sql : read(file, encoding, site.variables());
      settings =
          database.settings(
              "sql",
              SqlText.outlines(sql, database.vendor).isEmpty()
                  ? "select 1" + database.vendor.fromNothing()
                  : translation.translate(sql, substitutes));
    }
    settings.putAll(more);
    return translation.action(settings);
  }

  private static String read(String file, String encoding, Variables variables) {
    if (!Files.exists(variables.peekPath(file))) {
      throw new Unsupported(
          "a file of SQL with variables or an encoding that is not there when the workflow starts ("
              + variables.peekPath(file)
              + ")");
    }
    return SqlText.read(file, encoding, variables);
  }

  /** Older files have T and F here. */
  private static boolean isSet(Options options, String flag) {
    return options.flag(flag) || options.text(flag).equalsIgnoreCase("T");
  }
}
