package dev.millrace.cli.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.cli.history.RecordedLog;
import dev.millrace.engine.settings.Secrets;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A log. Lines from several threads never mix, and have their time unless a person is watching. */
public final class Log {
  private static final int MOST_HELD = 100;

  private static volatile @Nullable Log current;

  private final LogFormat format;
  private final PrintStream out;

  /** Null for text as it is. */
  private final @Nullable InstantSource clock;

  private final LogStream stream = new LogStream(this);
  private volatile @Nullable Secrets secrets;
  private volatile @Nullable RecordedLog recorded;
  private @Nullable String run;
  private @Nullable List<LogEntry> held;

  /** Makes one in which every line has its time. */
  public Log(LogFormat format, OutputStream out) {
    this(format, new PrintStream(out, true, UTF_8), InstantSource.system());
  }

  Log(LogFormat format, PrintStream out, @Nullable InstantSource clock) {
    this.format = format;
    this.out = out;
    this.clock = clock;
  }

  /** Makes standard error the log, for whatever prints there from now on. */
  public static Log open(LogFormat format) {
    Log log = new Log(format, new FileOutputStream(FileDescriptor.err));
    System.setErr(log.stream);
    System.setOut(log.stream);
    if (format == LogFormat.JSON) {
      // Nothing may draw on the terminal.
      System.clearProperty(Progress.TERMINAL_LINES);
    }
    current = log;
    return log;
  }

  /** Like {@link #open}, but leaves text for a terminal as it is. */
  public static Log openUnlessWatched(LogFormat format) {
    return format == LogFormat.TEXT && isTerminal() ? plain() : open(format);
  }

  /** Returns one that adds nothing to what it prints on standard error. */
  public static Log plain() {
    return new Log(LogFormat.TEXT, System.err, null);
  }

  /** The launcher tells only of terminals that can be drawn on. */
  private static boolean isTerminal() {
    if (System.getProperty(Progress.TERMINAL_LINES) != null) {
      return true;
    }
    try {
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString();
      return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
    } catch (IOException | UnsupportedOperationException unknown) {
      return false;
    }
  }

  /** Writes the lines that lack their line break, from now on at once: the process is ending. */
  public static void stopBuffering() {
    Log log = current;
    if (log != null) {
      log.stream.stopBuffering();
    }
  }

  public LogFormat format() {
    return format;
  }

  boolean isJson() {
    return format == LogFormat.JSON;
  }

  boolean hasTimes() {
    return clock != null;
  }

  LogStream stream() {
    return stream;
  }

  void mask(Secrets secrets) {
    this.secrets = secrets;
  }

  void copyTo(RecordedLog record) {
    recorded = record;
  }

  String masked(String text) {
    Secrets known = secrets;
    return known == null ? text : known.masked(text);
  }

  /** In JSON, holds entries back until the run that they belong to has its id. */
  public synchronized void awaitRun() {
    held = isJson() ? new ArrayList<>() : null;
  }

  /** Returns the last message that waits for a run. */
  synchronized @Nullable String lastHeld() {
    return held == null || held.isEmpty() ? null : held.get(held.size() - 1).message;
  }

  /** Writes a run's first entry, and gives its id to all that follow. */
  synchronized void begin(String id, LogEntry first) {
    List<LogEntry> early = held == null ? List.of() : held;
    held = null;
    run = id;
    if (hasTimes()) {
      write(first, first.message);
    }
    for (LogEntry entry : early) {
      write(entry, entry.message);
    }
  }

  public void write(LogEntry entry) {
    write(entry, entry.verbatim ? entry.message : masked(entry.message));
  }

  private synchronized void write(LogEntry entry, String message) {
    RecordedLog record = recorded;
    if (record != null) {
      record.add(entry.level, prefix(entry, "action") + message);
    }
    if (held != null && held.size() < MOST_HELD) {
      held.add(entry);
    } else if (clock == null) {
      out.println(prefix(entry, "action") + message);
    } else if (isJson()) {
      out.print(JsonLine.of(Timestamps.of(clock.millis()), run, message, entry));
    } else {
      String start = Timestamps.of(clock.millis()) + " " + printable(prefix(entry, "job"));
      StringBuilder lines = new StringBuilder();
      for (String line : (prefix(entry, "action") + message + "\n").lines().toList()) {
        lines.append(start).append(printable(line)).append(System.lineSeparator());
      }
      out.print(lines);
    }
  }

  /**
   * Passes on a line, without its line break, from a job's process that logs in the same format. It
   * keeps its time, or gets one if it has none, and is marked with the job's name.
   */
  public void relay(String job, String line) {
    String marked = null;
    if (isJson()) {
      marked = JsonLine.withJob(line, job);
    } else if (Timestamps.start(line)) {
      marked =
          line.substring(0, Timestamps.LENGTH)
              + printable(job + ": " + line.substring(Timestamps.LENGTH))
              + System.lineSeparator();
    }
    if (marked == null) {
      write(LogEntry.info(line).event("output").with("job", job));
    } else {
      out.print(marked);
    }
  }

  private static String prefix(LogEntry entry, String field) {
    Object value = entry.fields.get(field);
    return value == null ? "" : value + ": ";
  }

  /** Returns text that can neither start a line nor steer a terminal. */
  static String printable(String line) {
    char[] text = line.toCharArray();
    for (int i = 0; i < text.length; i++) {
      text[i] = isUnprintable(text[i]) ? '\ufffd' : text[i];
    }
    return new String(text);
  }

  static boolean isUnprintable(char each) {
    return (Character.isISOControl(each) && each != '\t') || each == 0x2028 || each == 0x2029;
  }
}
