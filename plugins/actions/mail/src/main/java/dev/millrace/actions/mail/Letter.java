package dev.millrace.actions.mail;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.Refusal;
import dev.millrace.api.settings.Html;
import jakarta.activation.DataSource;
import jakarta.mail.Address;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import jakarta.mail.internet.MimePart;
import java.util.List;
import java.util.Properties;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A message, but for its attachments. Making one checks its addresses. */
final class Letter {
  private final MailAction.Settings settings;
  private final InternetAddress from;
  private final List<InternetAddress> to;
  private final List<InternetAddress> cc;
  private final List<InternetAddress> bcc;
  private final List<InternetAddress> replyTo;

  Letter(MailAction.Settings settings, @Nullable String sender) {
    if (sender == null) {
      throw new Refusal("the setting \"from\" is required, here or in the connection");
    }
    this.settings = settings;
    from = Headers.address("from", sender);
    to = addresses("to", settings.to());
    cc = addresses("cc", settings.cc());
    bcc = addresses("bcc", settings.bcc());
    replyTo = addresses("reply-to", settings.replyTo());
    if (recipients() == 0) {
      throw new Refusal("to", "there is no recipient in to, cc or bcc");
    }
  }

  private List<InternetAddress> addresses(String setting, List<String> items) {
    String separator = settings.separator();
    return Headers.addresses(
        setting,
        separator == null
            ? items
            : items.stream()
                .flatMap(item -> Stream.of(item.split(Pattern.quote(separator))))
                .toList());
  }

  int recipients() {
    return envelope().size();
  }

  private List<InternetAddress> envelope() {
    return Stream.of(to, cc, bcc).flatMap(List::stream).distinct().toList();
  }

  /** A whole message, and those who get it. The message itself does not name the blind copies. */
  record Sealed(MimeMessage message, List<InternetAddress> recipients) {}

  Sealed with(List<? extends DataSource> files) throws MessagingException {
    MimeMessage message =
        new MimeMessage(Session.getInstance(new Properties())) {
          /** Jakarta's own would tell the names of the user and the machine. */
          @Override
          protected void updateMessageID() throws MessagingException {
            String domain = from.getAddress().substring(from.getAddress().indexOf('@'));
            setHeader("Message-ID", "<" + UUID.randomUUID() + domain + ">");
          }
        };
    message.setFrom(from);
    message.setRecipients(Message.RecipientType.TO, to.toArray(Address[]::new));
    message.setRecipients(Message.RecipientType.CC, cc.toArray(Address[]::new));
    message.setReplyTo(replyTo.toArray(Address[]::new));
    message.setHeader("Subject", Headers.subject(settings.subject()));
    // Keeps out-of-office replies away.
    message.setHeader("Auto-Submitted", "auto-generated");
    if (files.isEmpty()) {
      writeBody(message);
    } else {
      MimeBodyPart body = new MimeBodyPart();
      writeBody(body);
      MimeMultipart all = new MimeMultipart(body);
      for (DataSource file : files) {
        all.addBodyPart(Attachment.part(file));
      }
      message.setContent(all);
    }
    message.saveChanges();
    return new Sealed(message, envelope());
  }

  private void writeBody(MimePart body) throws MessagingException {
    String text = settings.text();
    Html html = settings.rawHtml() == null ? settings.html() : new Html(settings.rawHtml());
    if (html == null) {
      body.setText(requireNonNullElse(text, ""), "UTF-8");
    } else if (text == null) {
      body.setText(html.markup(), "UTF-8", "html");
    } else {
      body.setContent(
          new MimeMultipart("alternative", part(text, "plain"), part(html.markup(), "html")));
    }
  }

  private static MimeBodyPart part(String text, String kind) throws MessagingException {
    MimeBodyPart part = new MimeBodyPart();
    part.setText(text, "UTF-8", kind);
    return part;
  }
}
