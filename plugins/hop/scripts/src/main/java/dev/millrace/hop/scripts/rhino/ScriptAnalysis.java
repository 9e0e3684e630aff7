package dev.millrace.hop.scripts.rhino;

import dev.millrace.api.Refusal;
import dev.millrace.hop.action.ResultFiles;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Variables;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.CompilerEnvirons;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.EvaluatorException;
import org.mozilla.javascript.Parser;
import org.mozilla.javascript.ast.Assignment;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.ExpressionStatement;
import org.mozilla.javascript.ast.FunctionCall;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.ObjectProperty;
import org.mozilla.javascript.ast.PropertyGet;
import org.mozilla.javascript.ast.Scope;
import org.mozilla.javascript.ast.StringLiteral;
import org.mozilla.javascript.ast.VariableInitializer;
import org.mozilla.javascript.ast.XmlLiteral;

/**
 * Finds, without running them, the variables that some scripts use, and refuses what they would
 * lack.
 */
public final class ScriptAnalysis {
  static final String PIPELINE_NAME = "Internal.Pipeline.Name";
  static final Map<String, String> SCOPES =
      Map.of("p", "PARENT_WORKFLOW", "g", "GP_WORKFLOW", "r", "ROOT_WORKFLOW", "s", "JVM");

  private static final Set<String> MISSING_FUNCTIONS =
      Set.of(
          ("appendToFile getFiscalDate getProcessCount fireToDB isCodepage fileExists touch setEnvironmentVar LoadScriptFile resolveIP"
                  + " deleteFile createFolder copyFile getFileSize isFile isFolder getShortFilename getFileExtension getParentFoldername"
                  + " getLastModifiedTime moveFile execProcess isMailValid escapeXml protectXmlCdata unEscapeXml escapeHtml unEscapeHtml"
                  + " loadFileContent LuhnCheck XML XMLList Namespace QName")
              .split(" "));
  private static final Set<String> PREVIOUS_RESULT =
      Set.of(
          ("rows errors exit_status nr files_retrieved lines_input lines_output lines_updated lines_rejected"
                  + " lines_read lines_written")
              .split(" "));

  /** Libraries that only Hop has, and calls that would change the whole process. */
  private static final Pattern MISSING_JAVA =
      Pattern.compile(
          "(?:Packages\\.(?!javax?\\b)\\w+|(?:org|com|net|edu)\\.\\w+\\.\\w+)(?:\\.\\w+)*"
              + "|(?:\\w+\\.)*(?:System\\.(?:setProperty|exit)|(?:TimeZone|Locale)\\.setDefault)");

  private final boolean inAction;
  private final Map<String, String> allTabs;
  private final List<AstNode> nodes = new ArrayList<>();
  private final Set<String> declared = new HashSet<>();
  private final Map<String, Class<?>> hosts = new HashMap<>();
  private final Map<String, String> tabs = new LinkedHashMap<>();
  private final Set<String> variables = new TreeSet<>();
  private final Map<String, String> handedOn = new TreeMap<>();
  private boolean sharesVariables;

  private ScriptAnalysis(
      Collection<String> scripts,
      Map<String, String> allTabs,
      String version,
      Map<String, Class<?>> given,
      boolean inAction) {
    this.inAction = inAction;
    this.allTabs = allTabs;
    try (Context context = RhinoContext.open(version)) {
      scripts.forEach(script -> parse(script, context));
    }
    hosts.putAll(given);
    hosts.keySet().removeAll(declared);
    // One alias may be made from another that is written later.
    for (int before = -1; before != hosts.size(); ) {
      before = hosts.size();
      nodes.forEach(this::noteAlias);
    }
    nodes.forEach(this::check);
  }

  /** Analyses a transform's scripts, and those of its other tabs that they load. */
  public static ScriptAnalysis ofTransform(
      Collection<String> scripts, Map<String, String> tabs, String version) {
    return new ScriptAnalysis(
        scripts,
        tabs,
        version,
        Map.of("_transform_", Hosts.Owner.class, "rowMeta", Hosts.RowMeta.class),
        false);
  }

  /** Analyses an action's script. */
  public static ScriptAnalysis ofAction(String script) {
    Map<String, Class<?>> given = new HashMap<>();
    ScriptAction.OWN_NAMES.forEach(name -> given.put(name, Hosts.Logging.class));
    ScriptAction.WORKFLOW_NAMES.forEach(name -> given.put(name, Hosts.Workflow.class));
    given.put(PreviousResult.NAME, PreviousResult.class);
    return new ScriptAnalysis(List.of(script), Map.of(), RhinoContext.USUAL, given, true);
  }

  /** Returns the tabs that are loaded. */
  public Map<String, String> tabs() {
    return tabs;
  }

  /** Returns the setting that gives the scripts their variables. */
  public Map<String, Live> variables(Variables known) {
    Map<String, Live> values = new LinkedHashMap<>();
    variables.forEach(name -> values.put(name, known.live("${" + name + "}")));
    return values;
  }

  /** Returns the variables that are set for a workflow, each with its scope. */
  public Map<String, String> handedOn() {
    return handedOn;
  }

  /** Returns whether a variable is set for the whole pipeline. */
  boolean sharesVariables() {
    return sharesVariables;
  }

  private void parse(String script, Context context) {
    CompilerEnvirons settings = new CompilerEnvirons();
    settings.initFromContext(context);
    List<AstNode> found = new ArrayList<>();
    try {
      new Parser(settings).parse(script, "the script", 1).visit(found::add);
    } catch (EvaluatorException e) {
      throw new Refusal(RhinoContext.describe(e));
    } catch (StackOverflowError e) {
      throw new Refusal("the script is nested too deeply; split it into statements");
    }
    nodes.addAll(found);
    for (AstNode node : found) {
      if (node instanceof Scope scope && scope.getSymbolTable() != null) {
        declared.addAll(scope.getSymbolTable().keySet());
      } else if (node instanceof FunctionCall call
          && functionOf(call).equals("LoadScriptFromTab")) {
        for (int at = 0; at < call.getArguments().size(); at++) {
          String name = literal(call, at, "a tab");
          String text = allTabs.get(name);
          if (text != null && tabs.put(name, text) == null) {
            parse(text, context);
          }
        }
      }
    }
  }

  private void noteAlias(AstNode node) {
    Class<?> host = hostOf(node);
    Name alias = aliasOf(node);
    if (host != null && alias != null) {
      hosts.putIfAbsent(alias.getIdentifier(), host);
    }
  }

  private static @Nullable Name aliasOf(AstNode value) {
    AstNode target =
        value.getParent() instanceof VariableInitializer variable
            ? variable.getTarget()
            : value.getParent() instanceof Assignment assignment ? assignment.getLeft() : null;
    return target instanceof Name name ? name : null;
  }

  /** Returns which of Hop's objects an expression gives, if any. */
  private @Nullable Class<?> hostOf(AstNode node) {
    if (node instanceof Name name) {
      return isVariable(name) ? hosts.get(name.getIdentifier()) : null;
    } else if (node instanceof FunctionCall call
        && call.getTarget() instanceof PropertyGet member) {
      Class<?> owner = hostOf(member.getTarget());
      return owner == null
          ? null
          : methods(owner, member)
              .map(Method::getReturnType)
              .filter(Hosts.Host.class::isAssignableFrom)
              .findFirst()
              .orElse(null);
    }
    return node instanceof FunctionCall call && functionOf(call).matches("get(In|Out)putRowMeta")
        ? Hosts.RowMeta.class
        : null;
  }

  private static Stream<Method> methods(Class<?> host, PropertyGet member) {
    return Stream.of(host.getMethods())
        .filter(
            method ->
                method.getDeclaringClass() != Object.class
                    && method.getName().equals(member.getProperty().getIdentifier()));
  }

  @SuppressWarnings("ReferenceEquality") // Nodes are places in the text.
  private static boolean isVariable(Name name) {
    return !(name.getParent() instanceof PropertyGet member && member.getProperty() == name)
        && !(name.getParent() instanceof ObjectProperty property && property.getValue() != name);
  }

  /** Returns the name of the global function that is called, or empty text. */
  private String functionOf(FunctionCall call) {
    return call.getTarget() instanceof Name name && !declared.contains(name.getIdentifier())
        ? name.getIdentifier()
        : "";
  }

  private void check(AstNode node) {
    Class<?> host = hostOf(node);
    if (host != null) {
      checkUse(node, host);
    }
    if (node instanceof XmlLiteral) {
      throw lacking(node, "XML written as a value (E4X)");
    } else if (node instanceof FunctionCall call) {
      checkCall(call);
    } else if (node instanceof PropertyGet member) {
      String path = pathOf(member);
      if (MISSING_JAVA.matcher(path).matches()
          && !declared.contains(path.substring(0, path.indexOf('.')))) {
        throw lacking(node, path);
      }
    } else if (node instanceof Name name && isVariable(name)) {
      if (PreviousResult.class.equals(host)) {
        variables.add(ResultFiles.NAME);
      }
      if (inAction
          && PREVIOUS_RESULT.contains(name.getIdentifier())
          && !declared.contains(name.getIdentifier())) {
        throw lacking(node, name.getIdentifier());
      } else if (List.of("getPipelineName", "_PipelineName_").contains(name.getIdentifier())) {
        variables.add(PIPELINE_NAME);
      }
    }
  }

  private static String pathOf(AstNode node) {
    return node instanceof PropertyGet member
        ? pathOf(member.getTarget()) + "." + member.getProperty().getIdentifier()
        : node instanceof Name name ? name.getIdentifier() : "?";
  }

  private void checkUse(AstNode node, Class<?> host) {
    if (node.getParent() instanceof PropertyGet member) {
      String method = member.getProperty().getIdentifier();
      if (!(member.getParent() instanceof FunctionCall call)
          || methods(host, member)
              .noneMatch(each -> each.getParameterCount() == call.getArguments().size())) {
        throw lacking(node, "Hop's method " + method);
      }
      noteVariables(method, call);
      if (method.equals("setVariable") && host == Hosts.Workflow.class) {
        String name = literal(call, 0, "a variable");
        handedOn.put(name, "CURRENT_WORKFLOW");
        variables.add(name);
      }
      sharesVariables |= method.equals("setVariable") && host == Hosts.VariableSpace.class;
    } else if (aliasOf(node) == null && !(node.getParent() instanceof ExpressionStatement)) {
      throw lacking(node, "passing on " + node.toSource());
    }
  }

  private void checkCall(FunctionCall call) {
    String function = functionOf(call);
    if (MISSING_FUNCTIONS.contains(function)) {
      throw lacking(call, "the function " + function);
    } else if (function.equals("setVariable") && !inAction) {
      String scope = SCOPES.get(literal(call, 2, "a scope"));
      if (scope == null) {
        throw new Refusal(
            "line "
                + call.getLineno()
                + " of the script: the scope of setVariable is p, g, r or s");
      }
      handedOn.put(literal(call, 0, "a variable"), scope);
    } else if (!inAction) {
      noteVariables(function, call);
    }
  }

  private void noteVariables(String function, FunctionCall call) {
    switch (function) {
      case "getVariable", "getEnvironmentVar" -> variables.add(literal(call, 0, "a variable"));
      case "resolve", "resolveVariable" ->
          variables.addAll(Variables.namesIn(literal(call, 0, "a variable")));
      default -> {}
    }
  }

  private static String literal(FunctionCall call, int index, String what) {
    if (index < call.getArguments().size()
        && call.getArguments().get(index) instanceof StringLiteral text) {
      return text.getValue();
    }
    throw lacking(call, what + " that is not named in quotes");
  }

  private static Unsupported lacking(AstNode node, String what) {
    return new Unsupported("line " + node.getLineno() + " of the script: " + what);
  }
}
