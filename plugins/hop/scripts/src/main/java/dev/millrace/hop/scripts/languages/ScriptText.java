package dev.millrace.hop.scripts.languages;

import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.scripts.loop.RowDataUtil;
import dev.millrace.hop.scripts.rhino.Hosts;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Looks at a script's words, in any language that has C's comments and quotes. */
public final class ScriptText {
  private static final String QUOTED = "\"(?:[^\"\\\\\\n]|\\\\.)*+\"|'(?:[^'\\\\\\n]|\\\\.)*+'";
  private static final Pattern PIECE =
      Pattern.compile("(?s)" + QUOTED + "|`[^`]*+`|//[^\\n]*+|/\\*.*?\\*/|\\w++");
  private static final String HOPS_ROWS = "org.apache.hop.core.row.RowDataUtil";
  private static final Pattern MEMBER =
      Pattern.compile(
          "((?<![\\w.])(?:transform|rowMeta|outputRowMeta)|RowDataUtil|getValueMeta\\([^()]*\\))\\s*\\??\\.\\s*(\\w+)");
  private static final Map<String, Class<?>> HOSTS =
      Map.of(
          "transform", ScriptOwner.class,
          "rowMeta", Hosts.RowMeta.class,
          "outputRowMeta", Hosts.RowMeta.class,
          "RowDataUtil", RowDataUtil.class);
  private static final Pattern VARIABLE =
      Pattern.compile("\\.\\s*(getVariable|resolve)\\s*\\(\\s*(?:(" + QUOTED + ")\\s*[,)])?");

  /** Libraries that only Hop has, and calls that would change the whole process. */
  private static final Pattern MISSING =
      Pattern.compile(
          "\\b(?:org\\.(?:apache|json)|com\\.(?:fasterxml|google))\\.[\\w.]+|@Grab"
              + "|System\\.(?:setProperty|exit)|(?:TimeZone|Locale)\\.setDefault");

  private ScriptText() {}

  /** Returns a script with a word replaced, except in quotes and comments. */
  public static String replaceWord(String script, String word, String other) {
    return rewrite(script, piece -> piece.equals(word) ? other : piece);
  }

  /** Returns a script that names the stand-in for Hop's class of rows. */
  public static String withOwnClasses(String script) {
    return script.replace(HOPS_ROWS, RowDataUtil.class.getName());
  }

  private static String rewrite(String script, UnaryOperator<String> pieces) {
    return PIECE
        .matcher(script)
        .replaceAll(piece -> Matcher.quoteReplacement(pieces.apply(piece.group())));
  }

  /** Refuses what a script would lack, and returns the names of the variables that it reads. */
  static Set<String> variablesIn(String script) {
    String code = rewrite(withOwnClasses(script), piece -> piece.startsWith("/") ? " " : piece);
    Matcher missing = MISSING.matcher(code);
    if (missing.find()) {
      throw new Unsupported(missing.group() + " in a script");
    }
    // Text in quotes is code only where it has a placeholder.
    String bare = rewrite(code, piece -> piece.matches("(?s)[\"'](?!.*\\$).*") ? "''" : piece);
    for (MatchResult use : MEMBER.matcher(bare).results().toList()) {
      String member = use.group(2);
      if (Stream.of(HOSTS.getOrDefault(use.group(1), Hosts.ValueMeta.class).getMethods())
          .map(Method::getName)
          .noneMatch(name -> name.equals(member) || name.equalsIgnoreCase("get" + member))) {
        throw new Unsupported("Hop's method " + member + " in a script");
      }
    }
    Set<String> variables = new TreeSet<>();
    for (MatchResult use : VARIABLE.matcher(code).results().toList()) {
      String quoted = use.group(2);
      boolean byName = use.group(1).equals("getVariable");
      if (quoted != null && !(byName && quoted.contains("$"))) {
        variables.addAll(
            byName ? Set.of(quoted.substring(1, quoted.length() - 1)) : Variables.namesIn(quoted));
      } else if (byName || code.startsWith("transform", use.start() - "transform".length())) {
        throw new Unsupported("a variable that a script does not name in quotes");
      }
    }
    return variables;
  }
}
