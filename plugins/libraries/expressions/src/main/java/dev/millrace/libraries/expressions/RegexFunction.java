package dev.millrace.libraries.expressions;

/** Functions on regular expressions. The last argument of each, if it is given, holds options. */
enum RegexFunction implements PreparedFunction {
  REGEXP_EXTRACT("text, !text, !integer?, !text? -> text", 3),
  REGEXP_FULL_MATCH("text, !text, !text? -> boolean", 2),
  REGEXP_MATCHES("text, !text, !text? -> boolean", 2),
  REGEXP_REPLACE("text, !text, text, !text? -> text", 3);

  private final String signatures;
  private final int options;

  RegexFunction(String signatures, int options) {
    this.signatures = signatures;
    this.options = options;
  }

  @Override
  public String signatures() {
    return signatures;
  }

  @Override
  public Object prepare(Arguments a) {
    Regex regex = new Regex(a.text(1), a.size() > options ? a.text(options) : "");
    if (this == REGEXP_EXTRACT) {
      regex.checkGroup(group(a));
    }
    return regex;
  }

  @Override
  public Object apply(Arguments a) {
    Regex regex = a.prepared(Regex.class);
    return switch (this) {
      case REGEXP_EXTRACT -> regex.extract(a.text(0), (int) group(a));
      case REGEXP_FULL_MATCH -> regex.matchesAll(a.text(0));
      case REGEXP_MATCHES -> regex.occursIn(a.text(0));
      case REGEXP_REPLACE -> regex.replace(a.text(0), a.text(2));
    };
  }

  private static long group(Arguments a) {
    return a.size() > 2 ? a.integer(2) : 0;
  }
}
