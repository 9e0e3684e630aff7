package dev.millrace.transforms.janino;

import dev.millrace.api.data.Type;
import java.io.IOException;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.commons.compiler.Location;
import org.codehaus.janino.Java;
import org.codehaus.janino.Parser;
import org.codehaus.janino.TokenType;

/**
 * Parses a formula's class, and changes three things on the way: every loop checks for
 * cancellation, results are widened to the field's type, and {@code field("name")} is a variable.
 */
final class FormulaParser extends Parser {
  private final Source source;
  private boolean loopBodyIsNext;
  private int classDepth;

  FormulaParser(Source source) throws CompileException, IOException {
    super(source.wholeClass());
    this.source = source;
  }

  @Override
  public Java.Statement parseStatement() throws CompileException, IOException {
    boolean isLoopBody = loopBodyIsNext;
    loopBodyIsNext = peek("for", "while", "do") >= 0;
    Java.Statement statement = super.parseStatement();
    loopBodyIsNext = isLoopBody;
    if (!isLoopBody) {
      return statement;
    }
    Java.Block checked = new Java.Block(statement.getLocation());
    checked.addStatement(
        new Java.ExpressionStatement(call(statement.getLocation(), "checkCancelled")));
    checked.addStatement(statement);
    return checked;
  }

  @Override
  public void parseClassBody(Java.AbstractClassDeclaration declaration)
      throws CompileException, IOException {
    classDepth++;
    super.parseClassBody(declaration);
    classDepth--;
  }

  @Override
  public Java.Statement parseReturnStatement() throws CompileException, IOException {
    Type type = source.result().type();
    if (classDepth > 1 || (type != Type.INTEGER && type != Type.NUMBER)) {
      return super.parseReturnStatement();
    }
    read("return");
    Location place = peek().getLocation();
    Java.Rvalue value = parseExpression().toRvalueOrCompileException();
    read(";");
    if (!(value instanceof Java.NullLiteral)) {
      value = call(place, type == Type.INTEGER ? "asInteger" : "asNumber", value);
    }
    return new Java.ReturnStatement(place, value);
  }

  @Override
  public Java.Atom parsePrimary() throws CompileException, IOException {
    if (!peek("field") || !peekNextButOne("(")) {
      return super.parsePrimary();
    }
    Location place = read().getLocation();
    read("(");
    if (!peek(TokenType.STRING_LITERAL) || !peekNextButOne(")")) {
      throw source.refusal(place, "field takes a name in quotes, as in field(\"unit price\")");
    }
    String name = Source.unquoted(read().value);
    read(")");
    return new Java.AmbiguousName(place, new String[] {source.variableOf(name)});
  }

  private static Java.Rvalue call(Location place, String method, Java.Rvalue... arguments) {
    return new Java.MethodInvocation(place, null, method, arguments);
  }
}
