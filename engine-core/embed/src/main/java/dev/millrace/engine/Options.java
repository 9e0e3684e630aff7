package dev.millrace.engine;

import dev.millrace.api.Refusal;
import dev.millrace.api.call.Handover;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.engine.definition.DefinitionReader;
import dev.millrace.engine.definition.Environment;
import dev.millrace.engine.definition.Project;
import dev.millrace.engine.definition.TransformKeys;
import dev.millrace.engine.file.DataFiles;
import dev.millrace.engine.file.Descriptors;
import dev.millrace.engine.file.Destination;
import dev.millrace.engine.flow.Limits;
import dev.millrace.engine.metrics.Dataset;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.plan.Place;
import dev.millrace.engine.settings.Secrets;
import dev.millrace.engine.settings.ServerGate;
import dev.millrace.engine.workflow.WorkflowStart;
import dev.millrace.engine.yaml.Problem;
import dev.millrace.engine.yaml.RefusedException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** What a caller can set for one pipeline or workflow. Each setter returns this object. */
public final class Options {
  static final String LOCAL = "local";

  final Map<String, Argument> parameters = new LinkedHashMap<>();
  final Map<Path, String> reserved = new HashMap<>();
  final Secrets secrets = new Secrets();
  private final Map<String, Argument> values = new LinkedHashMap<>();
  private final Map<String, OtherEngine> engines = new HashMap<>();
  private String engine = LOCAL;
  private @Nullable String from;
  private @Nullable String runId;
  Consumer<Report> onPipelineEnd = report -> {};
  Consumer<Dataset> onActionData = dataset -> {};
  private List<String> done = List.of();
  private @Nullable String wantedEnvironment;
  private boolean needsProject;
  private Environment.@Nullable Portable submitted;
  private volatile @Nullable Path projectFile;
  private volatile @Nullable Environment environment;
  private boolean valuesInDoubt;
  final List<Problem> refusals = new ArrayList<>();
  boolean surveying;
  boolean runsSecretCommands = true;
  @Nullable ServerGate gate;
  volatile Map<String, Argument> parameterValues = Map.of();
  boolean rehearsing;
  boolean planOnly;
  boolean optimises = true;
  boolean leavesThisEngine;
  @Nullable String draft;
  @Nullable String copies;
  Path temporaryFolder = Path.of(System.getProperty("java.io.tmpdir"));
  long memory = Limits.memoryIn(Runtime.getRuntime().maxMemory());
  int batchRows = 8192;
  int batchBytes = 512 << 10;
  int queueBatches = 16;
  long largeBytes = 16 << 20;
  Duration lockWait = Duration.ofHours(1);
  Consumer<String> onWait = notice -> LoggerFactory.getLogger(Options.class).warn("{}", notice);
  private Descriptors descriptors = new Descriptors(System.in);
  OutputStream standardOutput = new FileOutputStream(FileDescriptor.out);

  /** Gives a parameter. As a path, the value is relative to the working directory. */
  public Options parameter(String name, String value) {
    return parameter(name, new Argument(value, Path.of("")));
  }

  /** Gives a parameter that, as a path, starts from some other folder. */
  public Options parameter(String name, Argument value) {
    parameters.put(name, value);
    return this;
  }

  /**
   * Gives the parameters in a YAML file of {@code NAME: value} lines.
   *
   * @throws RefusedException if the file is anything else
   */
  public Options parameters(Path file) {
    parameters.putAll(DefinitionReader.readParameters(file));
    return this;
  }

  /** Picks one of the environments of the file's project. A file that has no project is refused. */
  public Options environment(String name) {
    wantedEnvironment = name;
    needsProject = true;
    return this;
  }

  /**
   * Has the file refused for a problem of the caller's own, so that a workflow's handlers hear of
   * it.
   *
   * @param ofValues whether some parameters could not be read, so that no default can be trusted
   */
  public Options refuse(RefusedException cause, boolean ofValues) {
    refusals.addAll(cause.problems());
    valuesInDoubt |= ofValues;
    return this;
  }

  /** Picks the environment that {@code MILLRACE_ENV} names, if the file has a project. */
  public Options environmentFromVariable() {
    String name = System.getenv("MILLRACE_ENV");
    wantedEnvironment = name == null || name.isEmpty() ? null : name;
    needsProject = false;
    return this;
  }

  /**
   * Returns the environment for an outermost file.
   *
   * @throws RefusedException if its project has mistakes, or lacks the one that was picked
   */
  Environment enter(Path file) {
    projectFile = null;
    environment = null;
    parameterValues = new LinkedHashMap<>(parameters);
    if (valuesInDoubt) {
      return Environment.unusable(parameters, secrets);
    }
    Environment entered = submitted == null ? find(file) : Environment.of(submitted, secrets);
    if (!runsSecretCommands) {
      entered.runNoCommands();
    }
    environment = entered;
    return entered;
  }

  private Environment find(Path file) {
    Project project = Project.find(file).orElse(null);
    if (project != null) {
      projectFile = project.file();
      return new Environment(project, project.pick(wantedEnvironment), parameters, secrets);
    } else if (wantedEnvironment != null) {
      Project.refuseMisnamed(file);
    }
    if (needsProject) {
      throw new RefusedException(
          new Place(file.toString(), 0),
          "there is no environment %s, since no project's %s is in this file's folder or above it"
              .formatted(Failure.quote(String.valueOf(wantedEnvironment)), Project.FILE_NAME));
    }
    return new Environment(null, null, parameters, secrets);
  }

  /** Returns the environment of the file that was opened last, even if that was refused. */
  public Optional<String> environmentInForce() {
    return environment == null ? Optional.empty() : environment.name();
  }

  /** Returns the absolute path of that file's {@code millrace.yaml}. */
  public Optional<Path> projectFile() {
    return Optional.ofNullable(projectFile);
  }

  /**
   * Returns the values of that file's parameters as they came out, as far as it could be read. They
   * are not masked; see {@link #secrets}.
   */
  public Map<String, Argument> parameterValues() {
    return parameterValues;
  }

  /**
   * Takes an editor's text in place of the file's. A preview then passes over problems that do not
   * stand in its way.
   */
  public Options draft(String text) {
    draft = text;
    return this;
  }

  /**
   * Keeps a {@linkplain Engine#survey survey} or a translation from the servers that do not pass a
   * test. What needs one is left open. A preview or a run reaches any.
   */
  public Options lookOnlyAt(Predicate<String> servers) {
    gate = new ServerGate(servers, secrets);
    return this;
  }

  /** Leaves a secret unknown if a command would have to print it. */
  public Options runNoSecretCommands() {
    runsSecretCommands = false;
    return this;
  }

  /** Notes that the user has asked for more than a look. */
  Options reachingAnyServer() {
    gate = null;
    return this;
  }

  /** Returns the servers that {@link #lookOnlyAt} has kept it from. */
  public List<String> awaitedServers() {
    return gate == null ? List.of() : gate.awaited();
  }

  /** Gives {@code ${env:NAME}} a value, which is masked as a project's secrets are. */
  public Options secretVariable(String name, String value) {
    secrets.holdVariable(name, value);
    return this;
  }

  /** Starts a workflow at an action other than its first. */
  public Options from(String action) {
    from = action;
    return this;
  }

  /** With {@link #from}, gives a value that one of the skipped actions would have set. */
  public Options set(String name, Argument value) {
    values.put(name, value);
    return this;
  }

  /** With {@link #from}, leaves out the work that the entries of a failed run's checkpoint name. */
  public Options resume(List<String> entries) {
    done = entries;
    return this;
  }

  /** Gives the run its id, for options that serve one run. Otherwise each run makes its own. */
  public Options runId(String id) {
    runId = id;
    return this;
  }

  /** Returns the id for a run of the outermost file. */
  String nextRunId() {
    return runId == null ? Report.newId() : runId;
  }

  /**
   * Adds one who hears of each pipeline that has ended with commits of its own, however deep it is
   * called. Calls may come from several threads at once.
   */
  public Options onPipelineEnd(Consumer<Report> listener) {
    onPipelineEnd = onPipelineEnd.andThen(listener);
    return this;
  }

  /** Like {@link #onPipelineEnd}, for what actions such as {@code files} read and write. */
  public Options onActionData(Consumer<Dataset> listener) {
    onActionData = onActionData.andThen(listener);
    return this;
  }

  WorkflowStart start() {
    return new WorkflowStart(from, values, Handover.NOTHING, done);
  }

  /** Returns what should be kept out of messages, going by what has been planned. */
  public Secrets secrets() {
    return secrets;
  }

  /**
   * Refuses a pipeline that reads or writes a file which the caller will write, such as metrics.
   */
  public Options reserve(Destination file, String owner) {
    file.localFile().ifPresent(target -> reserved.put(target, owner));
    return this;
  }

  /** Says that the plan will only be looked at, so that no more is fetched than it needs. */
  public Options planOnly() {
    planOnly = true;
    return this;
  }

  /** Sets whether to skip what the answer does not need, as it does at first. */
  public Options optimise(boolean on) {
    optimises = on;
    return this;
  }

  /**
   * Sets the size of a source's files from which the optimiser adds copies. It is 16 MB at first:
   * less is read before more threads have paid for themselves. It never changes the result.
   */
  public Options largeBytes(long bytes) {
    largeBytes = bytes;
    return this;
  }

  /** Sets the copies of every transform that allows copies, whatever the file says. */
  public Options copies(int count) {
    return copies(Integer.toString(count));
  }

  /** Like {@link #copies(int)}, with a number or {@code auto}. */
  public Options copies(String count) {
    TransformKeys.checkCopies(count)
        .ifPresent(
            problem -> {
              throw new IllegalArgumentException(problem);
            });
    copies = count;
    return this;
  }

  /** Sets the folder for rows that do not fit in memory. */
  public Options temporaryFolder(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new IllegalArgumentException(folder + " is not a folder, so rows cannot spill there");
    }
    temporaryFolder = folder;
    return this;
  }

  /**
   * Sets the bytes that rows may take. The default is about half of the heap, so runs that share a
   * JVM at the same time should each be given less.
   */
  public Options memory(long bytes) {
    memory = positive(bytes);
    return this;
  }

  /** Sets how long a run waits for another that writes the same thing. It is an hour at first. */
  public Options lockWait(Duration limit) {
    if (limit.isNegative()) {
      throw new IllegalArgumentException("a wait cannot be negative");
    }
    lockWait = limit;
    return this;
  }

  /** Sets who is told what a run is waiting for. At first that is the log. */
  public Options onWait(Consumer<String> listener) {
    onWait = notice -> listener.accept(secrets.withoutNamed(notice));
    return this;
  }

  /** Sets the most rows in a batch. It changes speed, and never the result. */
  public Options batchRows(int rows) {
    batchRows = (int) positive(rows);
    return this;
  }

  /** Sets about the most bytes in a batch. It changes speed, and never the result. */
  public Options batchBytes(int bytes) {
    batchBytes = (int) positive(bytes);
    return this;
  }

  /** Sets the most batches that wait on a hop. It changes speed, and never the result. */
  public Options queueBatches(int batches) {
    queueBatches = (int) positive(batches);
    return this;
  }

  /** Sets what the file {@code -} reads, in one pipeline and once. The run does not close it. */
  public Options standardInput(InputStream stream) {
    descriptors = new Descriptors(stream);
    return this;
  }

  /** Sets what the file {@code -} writes. The run does not close it. */
  public Options standardOutput(OutputStream stream) {
    standardOutput = stream;
    return this;
  }

  /** Offers another engine, which {@link #engine} or a workflow's action can then pick. */
  public Options offer(String name, OtherEngine other) {
    engines.put(name, other);
    return this;
  }

  /** Picks the engine for pipelines whose actions pick none. It is {@code local} at first. */
  public Options engine(String name) {
    engine = name;
    return this;
  }

  /** Returns the engine with a name, or else the run's choice; nothing if that is this one. */
  Optional<OtherEngine> engineFor(@Nullable String name) {
    String picked = Objects.requireNonNullElse(name, engine);
    if (!picked.equals(LOCAL) && !engines.containsKey(picked)) {
      throw new Refusal(
          "engine", "the engine " + picked + " cannot be used here; use millrace run");
    }
    return Optional.ofNullable(engines.get(picked));
  }

  boolean isLocal(@Nullable String name) {
    return Objects.requireNonNullElse(name, engine).equals(LOCAL);
  }

  /** Like {@link #engineFor}, for a check, which need not have been offered the engine. */
  Optional<OtherEngine> offered(@Nullable String name) {
    return Optional.ofNullable(engines.get(Objects.requireNonNullElse(name, engine)));
  }

  /** Returns whether an action has picked another engine, going by what has been checked. */
  public boolean leavesThisEngine() {
    return leavesThisEngine;
  }

  OtherEngine.Submission submission(Path file, Map<String, Argument> arguments) {
    return new OtherEngine.Submission(
        file,
        new LinkedHashMap<>(arguments),
        Objects.requireNonNull(environment).portable(),
        reserved,
        lockWait.toSeconds(),
        optimises);
  }

  /**
   * Returns the options with which another engine plans what it was given, to optimise it itself.
   */
  public static Options of(OtherEngine.Submission submission) {
    Options options = new Options();
    options.parameters.putAll(submission.arguments());
    options.submitted = submission.environment();
    options.reserved.putAll(submission.reserved());
    return options.optimise(false).lockWait(Duration.ofSeconds(submission.lockWaitSeconds()));
  }

  DataFiles localFiles() {
    return new DataFiles(descriptors, standardOutput, temporaryFolder);
  }

  private static long positive(long value) {
    if (value < 1) {
      throw new IllegalArgumentException("a size must be at least 1, not " + value);
    }
    return value;
  }
}
