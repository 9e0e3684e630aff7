package dev.millrace.libraries.expressions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.data.Type;
import dev.millrace.api.settings.Code;
import java.math.BigDecimal;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CallTest {
  private ExpressionCompiler compiler;

  @BeforeEach
  void makeCompiler(@TempDir Path folder) {
    compiler = new Bench(folder, Bench.sample()).compiler();
  }

  @Test
  void anOuterCallGivesItsNameFlagsAndArguments() {
    Call sum = compiler.call(Code.of("SUM(i * price)"));
    Call lag = compiler.call(Code.of("lag(price, 1 + 1, 0)"));

    assertThat(sum.name()).isEqualTo("sum");
    assertThat(sum.arguments().get(0).type()).isEqualTo(Type.DECIMAL);
    assertThat(sum.isStar() || sum.isDistinct()).isFalse();
    assertThat(compiler.call(Code.of("count(*)")).isStar()).isTrue();
    assertThat(compiler.call(Code.of("count(distinct i)")).isDistinct()).isTrue();
    assertThat(compiler.call(Code.of("rank()")).arguments()).isEmpty();
    assertThat(lag.arguments().get(0).field()).hasValue(5);
    assertThat(lag.arguments().get(1).constant()).isEqualTo(2L);
    assertThat(lag.arguments().get(2).as(Type.DECIMAL).constant()).isEqualTo(BigDecimal.ZERO);
  }

  @Test
  void refusalsPointAtTheArgumentAtFault() {
    Call lag = compiler.call(Code.of("lag(price, i)"));

    assertThatThrownBy(() -> lag.arguments().get(1).constant())
        .hasMessage("i must be a constant\n    lag(price, i)\n               ^");
    assertThatThrownBy(() -> compiler.call(Code.of("sum(i) + 1"))).hasMessageContaining("follow");
    assertThatThrownBy(() -> compiler.call(Code.of("i"))).hasMessageContaining("expected a call");
  }
}
