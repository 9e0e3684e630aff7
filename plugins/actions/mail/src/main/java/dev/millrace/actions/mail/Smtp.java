package dev.millrace.actions.mail;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.Refusal;
import dev.millrace.api.file.FileProblem;
import dev.millrace.api.file.Location;
import dev.millrace.api.run.Failure;
import jakarta.mail.Address;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.smtp.SMTPTransport;
import org.jspecify.annotations.Nullable;

/** Hands a message to a server: to all its recipients, or to none. */
final class Smtp {
  private static final Pattern URL =
      Pattern.compile("(?i)smtp(s?)://(?:\\[([\\p{XDigit}:.]+)]|([^/:@\\s]+))(?::(\\d{1,5}))?/?");
  private static final int STARTTLS_PORT = 587;
  private static final int TLS_PORT = 465;

  private final MailServer server;
  private final boolean startsInTls;
  private final String host;
  private final int port;
  private final List<Certificate> authorities;

  /** Checks the settings, and connects to nothing. */
  Smtp(MailServer server) {
    Matcher url = URL.matcher(server.url() == null ? "" : server.url().text());
    if (!url.matches() || (url.group(4) != null && Integer.parseInt(url.group(4)) > 65_535)) {
      throw new Refusal(
          "url",
          "write the url as smtp://host:port or smtps://host:port, and a login as user and password");
    }
    this.server = server;
    startsInTls = !url.group(1).isEmpty();
    host = requireNonNullElse(url.group(2), url.group(3));
    port =
        url.group(4) != null
            ? Integer.parseInt(url.group(4))
            : startsInTls ? TLS_PORT : STARTTLS_PORT;
    if (startsInTls && server.tls() != MailServer.Tls.REQUIRED) {
      throw new Refusal("tls", "smtps:// always has TLS; to do without, write smtp://");
    }
    authorities = server.ca() == null ? List.of() : certificatesIn(server.ca());
  }

  private static List<Certificate> certificatesIn(Location ca) {
    try (InputStream in = Files.newInputStream(ca.path())) {
      List<Certificate> found =
          List.copyOf(CertificateFactory.getInstance("X.509").generateCertificates(in));
      if (found.isEmpty()) {
        throw new CertificateException();
      }
      return found;
    } catch (IOException e) {
      throw new Refusal("ca", "cannot read the ca " + ca.name() + ": " + FileProblem.reason(e));
    } catch (CertificateException e) {
      throw new Refusal("ca", "the ca " + ca.name() + " is not a file of certificates in PEM");
    }
  }

  /** Without a letter, it only logs in. */
  void send(Letter.@Nullable Sealed letter)
      throws InterruptedException, GeneralSecurityException, IOException {
    Properties properties = properties();
    // Angus would make its own, and leave its thread behind after a failed handshake.
    ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1);
    timer.setRemoveOnCancelPolicy(true);
    properties.put("mail.smtp.executor.writetimeout", timer);
    Dialogue dialogue = new Dialogue(Session.getInstance(properties));
    try {
      dialogue.connect(
          host, port, server.user(), server.password() == null ? null : server.password().reveal());
      if (letter != null) {
        dialogue.sendMessage(letter.message(), letter.recipients().toArray(Address[]::new));
      }
    } catch (MessagingException e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      throw new Failure(
          "cannot send mail through %s:%s: %s".formatted(host, port, reason(e, dialogue)), e);
    } finally {
      try {
        dialogue.close();
      } catch (MessagingException settled) {
        // The farewell changes nothing.
      } finally {
        timer.shutdownNow();
      }
    }
  }

  private Properties properties() throws GeneralSecurityException, IOException {
    String millis = String.valueOf(Math.min(Integer.MAX_VALUE, server.timeout().toMillis()));
    String startTls = String.valueOf(!startsInTls && server.tls() == MailServer.Tls.REQUIRED);
    Properties all = new Properties();
    all.put("mail.smtp.ssl.enable", String.valueOf(startsInTls));
    all.put("mail.smtp.starttls.enable", startTls);
    all.put("mail.smtp.starttls.required", startTls);
    all.put("mail.smtp.ssl.checkserveridentity", "true");
    all.put("mail.smtp.auth", String.valueOf(server.user() != null));
    all.put("mail.smtp.sendpartial", "false");
    all.put("mail.smtp.quitwait", "false");
    all.put("mail.smtp.connectiontimeout", millis);
    all.put("mail.smtp.timeout", millis);
    all.put("mail.smtp.writetimeout", millis);
    // An interrupt ends a channel's waits, but not a socket's.
    all.put("mail.smtp.usesocketchannels", "true");
    // Otherwise a certificate that the ca does not vouch for gets a second try.
    all.put("mail.smtp.socketFactory.fallback", "false");
    if (!authorities.isEmpty()) {
      all.put("mail.smtp.ssl.socketFactory", trustingTheAuthorities());
    }
    return all;
  }

  private SSLSocketFactory trustingTheAuthorities() throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    for (int i = 0; i < authorities.size(); i++) {
      store.setCertificateEntry("ca" + i, authorities.get(i));
    }
    TrustManagerFactory trust =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(store);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context.getSocketFactory();
  }

  private String reason(MessagingException e, Dialogue dialogue) {
    List<Throwable> causes = new ArrayList<>();
    for (Throwable cause = e; cause != null; cause = cause.getCause()) {
      causes.add(cause);
    }
    String words = words(causes.get(causes.size() - 1));
    List<String> refused =
        only(causes, SMTPAddressFailedException.class)
            .map(each -> each.getAddress().getAddress() + " (" + words(each) + ")")
            .toList();
    if (!refused.isEmpty()) {
      return "it refuses " + String.join(", ", refused) + ", so nobody has got the message";
    } else if (dialogue.hasSentAll && dialogue.getLastReturnCode() < Dialogue.FIRST_REFUSAL) {
      return "it has not confirmed the message, which may arrive all the same";
    } else if (e instanceof AuthenticationFailedException) {
      return "it refuses the login of " + server.user() + ": " + words;
    } else if (has(causes, CertificateException.class)) {
      return "its certificate is not to be trusted: %s; use the name that it is made out to, and for a private authority set ca"
          .formatted(words);
    } else if (has(causes, SocketTimeoutException.class)) {
      return "it has been silent for longer than the timeout"
          + (startsInTls || dialogue.hasGreeted
              ? ""
              : "; if it starts in TLS, as on port 465, write smtps://");
    } else if (has(causes, UnknownHostException.class)) {
      return "there is no host of that name";
    } else if (has(causes, SSLException.class) && startsInTls && !dialogue.hasGreeted) {
      return words + "; if it uses STARTTLS, as on port 587, write smtp://";
    } else if (words.contains("STARTTLS is required")) {
      return "it offers no TLS; to send in clear, set tls: none";
    }
    return words;
  }

  private static <T> Stream<T> only(List<Throwable> causes, Class<T> type) {
    return causes.stream().filter(type::isInstance).map(type::cast);
  }

  private static boolean has(List<Throwable> causes, Class<?> type) {
    return causes.stream().anyMatch(type::isInstance);
  }

  private static String words(Throwable e) {
    return Headers.oneLine(requireNonNullElse(e.getMessage(), e.getClass().getSimpleName()));
  }

  /** Notes how far it has come. */
  private static final class Dialogue extends SMTPTransport {
    static final int FIRST_REFUSAL = 400;

    boolean hasGreeted;
    boolean hasSentAll;

    Dialogue(Session session) {
      super(session, null);
    }

    @Override
    protected boolean ehlo(String domain) throws MessagingException {
      hasGreeted = true;
      return super.ehlo(domain);
    }

    @Override
    protected synchronized void finishData() throws IOException, MessagingException {
      hasSentAll = true;
      super.finishData();
    }
  }
}
