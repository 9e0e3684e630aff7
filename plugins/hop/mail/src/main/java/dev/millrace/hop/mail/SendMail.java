package dev.millrace.hop.mail;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.action.ResultFiles;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Settings;
import dev.millrace.hop.value.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Sends a message. */
@ExtensionOf(point = ActionTranslator.class, name = "mail")
public final class SendMail implements ActionTranslator {
  /** Hop has no limit of its own. */
  private static final int MOST_MEGABYTES = 2000;

  private static final Map<String, String> RECIPIENTS =
      new TreeMap<>(
          Map.of(
              "to",
              "destination",
              "cc",
              "destinationCc",
              "bcc",
              "destinationBCc",
              "reply-to",
              "replyToAddresses"));

  @Override
  public List<NativeAction> translate(Options options, Site site) {
    Variables variables = site.variables();
    Map<String, Object> mail = SmtpOptions.of(options, variables).settings(site);
    String address = options.required("replyto");
    String name = options.text("replytoname").replace("\"", "");
    mail.put(
        "from", variables.live(name.isEmpty() ? address : "\"" + name + "\" <" + address + ">"));
    for (Map.Entry<String, String> setting : RECIPIENTS.entrySet()) {
      String written = options.text(setting.getValue()).strip();
      if (!written.isEmpty()) {
        if (!Variables.namesIn(written).isEmpty()) {
          mail.put("separator", " ");
        }
        mail.put(setting.getKey(), Stream.of(written.split("\\s+")).map(variables::live).toList());
      }
    }
    mail.put("subject", variables.live(options.text("subject")));
    if (options.flag("use_Priority")) {
      site.notices()
          .add(options.text("name") + " sends its message with no priority or sensitivity.");
    }
    // The message names its own encoding, which is always UTF-8.
    options.ignore("priority", "importance", "sensitivity", "encoding");
    if (options.all("embeddedimages/embeddedimage").stream()
        .anyMatch(image -> !image.text("image_name").isEmpty())) {
      throw new Unsupported("an embedded image");
    }
    boolean html = options.flag("use_HTML");
    List<NativeAction> steps = new ArrayList<>();
    if (readAttachments(options, site, mail)) {
      String files = ActionTranslator.ownParameter("PICKED", options);
      steps.add(ResultFiles.picking(files, variables, Map.of(), false));
      mail.put("attach", Live.parameter(files));
    }
    Live body = variables.live(body(options, html));
    if (options.flag("include_date")) {
      String date = ActionTranslator.ownParameter("DATE", options);
      String now =
          Sql.call("hop_text", "now() at time zone 'UTC'", Sql.text("yyyy/MM/dd HH:mm:ss.SSS"));
      steps.add(new NativeAction("set", Settings.with("calculate", Map.of(date, now))));
      body = Live.of(body, html ? "<br>" : "\n", "Message date: ", Live.parameter(date));
    }
    mail.put(html ? "raw-html" : "text", body);
    steps.add(new NativeAction("mail", mail));
    return steps;
  }

  /** Returns whether the result's files are attached. */
  private static boolean readAttachments(Options options, Site site, Map<String, Object> mail) {
    List<String> kinds =
        Stream.of("fileTypes/fileType", "filetypes/filetype")
            .flatMap(path -> options.all(path).stream())
            .map(Options::text)
            .toList();
    options.ignore("fileTypes", "filetypes", "zip_files", "zip_name");
    if (!options.flag("include_files")) {
      return false;
    } else if (kinds.stream().anyMatch(kind -> !kind.equals("GENERAL"))) {
      site.notices()
          .add(
              options.text("name")
                  + " attaches no files of logs or errors, since none are written.");
    }
    if (!kinds.contains("GENERAL")) {
      return false;
    } else if (options.flag("zip_files")) {
      mail.put("zip", site.variables().live(options.required("zip_name")));
    }
    mail.put("max-megabytes", MOST_MEGABYTES);
    return true;
  }

  private static String body(Options options, boolean html) {
    String comment = options.text("comment");
    String person = options.text("contact_person|contact_persion");
    String phone = options.text("contact_phone");
    String start = comment.isEmpty() ? "" : comment + "\n\n";
    if (options.flag("only_comment")) {
      return start;
    }
    String text =
        start
            + "Workflow: ${Internal.Workflow.Name}\nAction: "
            + options.text("name")
            + "\n"
            + (person.isEmpty() ? "" : "Person to contact: " + person + "\n")
            + (phone.isEmpty() ? "" : "Telephone number: " + phone + "\n");
    return html ? text.replace("\n", "<br>") : text;
  }
}
