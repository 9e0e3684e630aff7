package dev.millrace.actions.mail;

import dev.millrace.api.Refusal;
import dev.millrace.api.action.Action;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.action.ActionPlanning;
import dev.millrace.api.action.ActionType;
import dev.millrace.api.call.Handover;
import dev.millrace.api.file.Location;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Html;
import dev.millrace.api.settings.Inline;
import jakarta.activation.DataSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks the settings, and puts a {@link Letter} in the post. */
@ActionType("mail")
@Doc("Sends one message by SMTP, over TLS. See [the rules](mail.md).")
public final class MailAction implements Action<MailAction.Settings> {
  public record Settings(
      @Doc("A named connection, in place of `url` and the other settings of the server.")
          @Nullable String connection,
      @Inline MailServer server,
      @Default("[]") @Doc("The recipients: one address, or `Name <address>`, in each item.")
          List<String> to,
      @Default("[]") @Doc("Those who get a copy.") List<String> cc,
      @Default("[]") @Doc("Those who get a copy, unseen by the others.") List<String> bcc,
      @Default("[]") @Doc("Where answers go, if not to the sender.") List<String> replyTo,
      @Doc("Text that stands between several addresses in one item, such as a comma.")
          @Nullable String separator,
      @Doc("The subject. Line breaks in it become spaces.") String subject,
      @Doc("The message, as plain text.") @Nullable String text,
      @Doc("The message, as HTML. A parameter's value stays text in it.") @Nullable Html html,
      @Doc("In place of `html`: HTML in which a parameter's value is markup too.")
          @Nullable String rawHtml,
      @Default("[]") @Doc("Files, globs or addresses to attach. Each must match a file.")
          List<Location> attach,
      @Doc("The name of one ZIP archive to send the attachments in.") @Nullable String zip,
      @Default("18") @Doc("The most that the attachments may hold together, in megabytes.")
          int maxMegabytes) {
    public Settings {
      if (connection == null && server.url() == null) {
        throw new Refusal(
            "give the server's url, such as smtp://mail.example.com, or a connection");
      } else if (connection != null && !server.isOnlyASender()) {
        throw new Refusal(
            "connection",
            "the server's settings go in the connection; only \"from\" can stand beside it");
      } else if (html != null && rawHtml != null) {
        throw new Refusal("raw-html", "give either html or raw-html");
      } else if ("".equals(separator)) {
        throw new Refusal("separator", "the separator cannot be empty");
      } else if (maxMegabytes < 1) {
        throw new Refusal("max-megabytes", "max-megabytes must be at least 1");
      }
    }
  }

  @Override
  public ActionPlan plan(Settings settings, ActionPlanning planning) {
    // Said first, since a placeholder may be refused below.
    planning.willHandOn(Handover.NOTHING);
    LineageNotes notes = LineageNotes.of(planning);
    notes.nothingElse();
    for (Location files : settings.attach()) {
      notes.hides("sends files by mail", List.of());
      notes.mayRead(files);
    }
    MailServer server =
        settings.connection() == null
            ? settings.server()
            : planning.connection(settings.connection(), MailServer.class);
    Smtp smtp = new Smtp(server);
    Letter letter =
        new Letter(
            settings, settings.server().from() != null ? settings.server().from() : server.from());
    Attachments attachments = new Attachments(settings.attach(), settings.maxMegabytes(), planning);
    return ActionPlan.of(
            context -> {
              List<? extends DataSource> files = attachments.find(settings.zip());
              smtp.send(letter.with(files));
              context.log(
                  "sent to "
                      + count(letter.recipients(), "recipient")
                      + (files.isEmpty() ? "" : ", with " + count(files.size(), "file")));
            })
        .notifying()
        .changingNothing();
  }

  private static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
