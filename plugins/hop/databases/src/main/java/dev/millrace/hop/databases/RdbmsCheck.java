package dev.millrace.hop.databases;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.ConnectionCheck;
import dev.millrace.hop.project.Metadata;
import dev.millrace.hop.project.Project;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.project.Variables;
import dev.millrace.libraries.databases.Database;

/**
 * Finds what a connection lacks. Hop may have the driver that is missing here, so no run starts
 * without it. A missing definition fails one step in Hop too, so it counts only in a report.
 */
@ExtensionOf(point = ConnectionCheck.class, name = "rdbms")
public final class RdbmsCheck implements ConnectionCheck {
  @Override
  public void check(String written, Site site) {
    try {
      new Rdbms(written, site);
    } catch (Unsupported lack) {
      throw lack;
    } catch (Refusal leftForTheRun) {
      // The values may be others by then.
    }
  }

  /** Returns whether some text will be the same in the run, whatever a caller gives. */
  static boolean isSettled(String text, Site site) {
    Variables variables = site.variables();
    return site.terms().reportedFile().filter(site.file()::equals).isPresent()
        || Variables.namesIn(text).stream()
            .allMatch(name -> variables.isSet(name) && !variables.parameters().containsKey(name));
  }

  static Options definition(String name, boolean settled, Site site) {
    return Metadata.find("rdbms", name, site.variables())
        .orElseThrow(
            () -> {
              Refusal lack =
                  new Refusal(
                      "the connection %s is not defined; %s"
                          .formatted(
                              Failure.quote(name),
                              Variables.namesIn(name).isEmpty()
                                  ? "it needs metadata/rdbms/"
                                      + name
                                      + ".json in the file's project, or -p "
                                      + Project.METADATA
                                      + "=FOLDER"
                                  : "give its variable a value with -p"));
              return settled && site.terms().reportedFile().isPresent()
                  ? Unsupported.of(lack)
                  : lack;
            });
  }

  /** A saved translation needs none until it runs. */
  static void requireDriver(String address, Site site) {
    String scheme = address.replaceFirst("(?s)^([^:]*:[^:]*):.*", "$1");
    // Some drivers take no address with a variable in the place of its port.
    String url = site.variables().peek(address).replaceAll("\\$\\{[^}]*}", "1");
    if (site.terms().isKept() || !url.matches("(?s)jdbc:\\w+:.*") || !isSettled(scheme, site)) {
      return;
    }
    String lack = Database.lackOfDriver(url);
    if (lack != null) {
      String start = url.substring(0, url.indexOf(':', "jdbc:".length()));
      throw Unsupported.of(new Refusal(lack.replaceFirst(";", " (" + start + ":...);")));
    }
  }
}
