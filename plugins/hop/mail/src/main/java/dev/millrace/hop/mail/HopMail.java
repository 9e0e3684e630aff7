package dev.millrace.hop.mail;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.actions.mail.MailAction;
import dev.millrace.api.action.Action;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.action.ActionPlanning;
import dev.millrace.api.action.ActionType;
import dev.millrace.api.call.Handover;
import dev.millrace.api.file.Location;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Html;
import dev.millrace.hop.action.ResultFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Completes the settings of {@code mail} with what only the run knows. */
@ActionType("hop-mail")
@Doc(
    "For Hop's Mail, where `mail` cannot say it: a value may hold several addresses with spaces between them, and the result's files are attached.")
public final class HopMail implements Action<HopMail.Settings> {
  public record Settings(
      @Doc("The settings of `mail`.") MailAction.Settings mail,
      @Default("false")
          @Doc("Whether its `text` is HTML, in which a parameter's value is markup too.")
          boolean html,
      @Default("false") @Doc("Whether the text ends with the date and time.") boolean date,
      @Doc("The result's file names, one on each line. Those that are there are attached.")
          @Nullable String list) {}

  @Override
  public ActionPlan plan(Settings settings, ActionPlanning planning) throws IOException {
    planning.willHandOn(Handover.NOTHING);
    MailAction.Settings mail = settings.mail();
    String text = requireNonNullElse(mail.text(), "");
    if (settings.date()) {
      text +=
          (settings.html() ? "<br>" : "\n")
              + "Message date: "
              + DateTimeFormatter.ofPattern("yyyy/MM/dd HH:mm:ss.SSS", Locale.ROOT)
                  .format(LocalDateTime.now(ZoneOffset.UTC));
    }
    List<Location> files = new ArrayList<>(mail.attach());
    for (String address : ResultFiles.parse(requireNonNullElse(settings.list(), ""))) {
      Location file = new Location(address, Path.of(""), Location.Wildcards.LITERAL);
      if (planning.storage(file).stat(address).filter(entry -> !entry.isFolder()).isPresent()) {
        files.add(file);
      }
    }
    return new MailAction()
        .plan(
            new MailAction.Settings(
                mail.connection(),
                mail.server(),
                split(mail.to()),
                split(mail.cc()),
                split(mail.bcc()),
                split(mail.replyTo()),
                mail.subject(),
                settings.html() ? null : text,
                settings.html() ? new Html(text) : null,
                files,
                mail.zip(),
                mail.maxMegabytes()),
            planning);
  }

  private static List<String> split(List<String> addresses) {
    return addresses.stream().flatMap(item -> Stream.of(item.split(" "))).toList();
  }
}
