package dev.millrace.storage.sftp;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.millrace.api.file.FileProblem;
import dev.millrace.api.run.Failure;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import net.schmizz.concurrent.Promise;
import net.schmizz.sshj.SSHClient;
import net.schmizz.sshj.common.SSHException;
import net.schmizz.sshj.sftp.PacketType;
import net.schmizz.sshj.sftp.Request;
import net.schmizz.sshj.sftp.Response;
import net.schmizz.sshj.sftp.Response.StatusCode;
import net.schmizz.sshj.sftp.SFTPEngine;
import net.schmizz.sshj.sftp.SFTPException;
import org.jspecify.annotations.Nullable;

/**
 * One login with one channel, on which the requests of any number of threads are under way at once.
 *
 * <p>Only its own thread touches the socket. So a caller waits for nothing but a reply, and an
 * interrupt ends that wait without leaving half a request in the channel that the others share.
 */
final class Session {
  private static final long LOOK_MILLIS = 100;
  private static final long IDLE_MILLIS = 60_000;

  private final Login login;
  private final Handshake handshake;
  private final Thread sender;
  private final CompletableFuture<Channel> channel = new CompletableFuture<>();
  private final BlockingQueue<Request> unsent = new LinkedBlockingQueue<>();
  private final AtomicLong lastId = new AtomicLong();
  private final AtomicInteger handles = new AtomicInteger();
  private final AtomicReference<@Nullable IOException> end = new AtomicReference<>();

  /** Starts to log in. */
  Session(Login login) {
    this.login = login;
    handshake = new Handshake(login);
    sender = new Thread(this::run, "sftp " + login);
    sender.setDaemon(true);
    sender.setContextClassLoader(Session.class.getClassLoader());
    sender.start();
  }

  private void run() {
    try {
      Channel open = openChannel(handshake.logIn());
      channel.complete(open);
      while (true) {
        Request request = unsent.poll(IDLE_MILLIS + login.timeoutMillis(), MILLISECONDS);
        if (request != null) {
          open.send(request);
        } else if (handles.get() == 0) {
          return;
        }
      }
    } catch (FileProblem | Disconnected e) {
      close(e);
    } catch (IOException | InterruptedException | RuntimeException e) {
      close(Disconnected.broken(login, e));
    } finally {
      close(Disconnected.broken(login, null));
    }
  }

  private Channel openChannel(SSHClient ssh) throws IOException {
    // sshj sets no limit on the wait for the server's first packet.
    Executor later =
        CompletableFuture.delayedExecutor(login.timeoutMillis(), MILLISECONDS, Runnable::run);
    later.execute(
        () -> {
          if (!channel.isDone()) {
            close(Disconnected.silent(login));
          }
        });
    try {
      Channel open = new Channel(ssh);
      open.init();
      return open;
    } catch (SSHException e) {
      if (ssh.isConnected() && !Disconnected.isSilence(e)) {
        throw new FileProblem("the server takes the login, but does not start SFTP", e, "");
      }
      throw e;
    }
  }

  /** Ends it, unless it has ended, and returns the first reason. */
  private IOException close(IOException reason) {
    end.compareAndSet(null, reason);
    IOException first = requireNonNull(end.get());
    channel.completeExceptionally(first);
    handshake.close();
    sender.interrupt();
    return first;
  }

  void disconnect() {
    close(Disconnected.broken(login, null));
  }

  boolean hasEnded() {
    return end.get() != null;
  }

  void awaitLogin() throws IOException {
    try {
      channel.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw interrupted();
    } catch (ExecutionException e) {
      throw new FileProblem(requireNonNull(requireNonNull(end.get()).getMessage()));
    }
  }

  private static InterruptedIOException interrupted() {
    return new InterruptedIOException("interrupted");
  }

  boolean has(String openSshExtension) {
    return channel.join().supportsServerExtension(openSshExtension, "openssh.com");
  }

  /** Returns the count of its open files, by which they share the memory for what is under way. */
  AtomicInteger handles() {
    return handles;
  }

  Request request(PacketType type) {
    return new Request(type, lastId.incrementAndGet() & 0xffff_ffffL);
  }

  /** Queues a request about a path, and does not wait. Requests reach the server in order. */
  Reply send(Request request, String path) {
    Reply reply = new Reply(channel.join().expect(request), path);
    unsent.add(request);
    return reply;
  }

  /** The answer to come. The server's "no" is a {@link FileSystemException}. */
  final class Reply {
    private final Promise<Response, SFTPException> promise;
    private final String path;

    private Reply(Promise<Response, SFTPException> promise, String path) {
      this.promise = promise;
      this.path = path;
    }

    /** Waits for it, and returns null if it is a status that says "done" or "no more". */
    @Nullable Response await() throws IOException {
      Response response = arrival();
      if (response.getType() != PacketType.STATUS) {
        return response;
      }
      StatusCode status = response.readStatusCode();
      return switch (status) {
        case OK, EOF -> null;
        case NO_SUCH_FILE, NO_SUCH_PATH ->
            throw new NoSuchFileException(path, null, "no such file or folder");
        case PERMISSION_DENIED -> throw new AccessDeniedException(path, null, "permission denied");
        default -> {
          String words = response.available() > 0 ? response.readString() : status.toString();
          throw new FileSystemException(path, null, "the server answers " + Failure.quote(words));
        }
      };
    }

    Response await(PacketType expected) throws IOException {
      Response response = await();
      if (response == null || response.getType() != expected) {
        throw new FileProblem("the server does not answer with " + expected);
      }
      return response;
    }

    /** On a slow line it may come long after others, so the limit is on hearing nothing at all. */
    private Response arrival() throws IOException {
      long window = -1;
      for (long heard = 0; !Thread.currentThread().isInterrupted(); ) {
        try {
          Response response = promise.tryRetrieve(LOOK_MILLIS, MILLISECONDS);
          if (response != null) {
            return response;
          }
        } catch (SFTPException e) {
          throw e.getCause() instanceof InterruptedException
              ? interrupted()
              : lost(Disconnected.broken(login, e));
        }
        long now = channel.join().getSubsystem().getLocalWinSize();
        if (hasEnded() || !channel.join().isOpen()) {
          throw lost(Disconnected.broken(login, null));
        } else if (now != window) {
          window = now;
          heard = System.nanoTime();
        } else if (System.nanoTime() - heard > login.timeout().toNanos()) {
          throw lost(Disconnected.silent(login));
        }
      }
      throw interrupted();
    }

    /** Each thread gets an exception of its own, to add to. */
    private Disconnected lost(Disconnected reason) {
      IOException first = close(reason);
      return new Disconnected(requireNonNull(first.getMessage()), first.getCause());
    }
  }

  /** sshj's engine, with the two halves of a request apart. */
  private static final class Channel extends SFTPEngine {
    Channel(SSHClient ssh) throws SSHException {
      super(ssh);
    }

    Promise<Response, SFTPException> expect(Request request) {
      return reader.expectResponseTo(request.getRequestID());
    }

    void send(Request request) throws IOException {
      transmit(request);
    }

    boolean isOpen() {
      return reader.isAlive();
    }
  }
}
