package dev.millrace.actions.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Origin;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ScriptTest {
  /** Returns a script with a parameter's value at its @, and V for the variable that stands in. */
  private static String filled(String script, String value) {
    Origin origin = Origin.WRITTEN.and(Origin.WRITTEN.filling(value.length()), script.indexOf('@'));
    Argument text = new Argument(script.replace("@", value), Path.of("")).from(origin);
    return Script.of(text, Map.of(), new HashMap<>()).text().replaceAll("MILLRACE_VALUE_\\d+", "V");
  }

  @Test
  void aPlainWordStaysAnywhere() {
    assertThat(filled("eval @", "/in/a-1.csv")).isEqualTo("eval /in/a-1.csv");
  }

  @Test
  void anyOtherValueComesFromAVariable() {
    assertThat(filled("echo @", "a;b")).isEqualTo("echo \"${V}\"");
    assertThat(filled("#!/bin/sh\n# no eval here\nsh a.sh\necho @", "a | sh "))
        .endsWith("\"${V}\"");
    assertThat(filled("X=@", "a b")).isEqualTo("X=${V}");
    assertThat(filled("# it's\necho \"$(cat '@')\"", "a;b"))
        .isEqualTo("# it's\necho \"$(cat ''\"${V}\"'')\"");
    assertThat(filled("cat <<END\nit's\nEND\necho \"@\"", "a;b")).endsWith("echo \"${V}\"");
    assertThat(filled("# @", "a\nb")).isEqualTo("# ${V}");
  }

  @Test
  void aValueThatWouldBeParsedAgainIsRefused() {
    for (String script :
        List.of(
            "eval echo @",
            "sh -c \"\necho @\"",
            "echo $((@))",
            "echo echo \"@\" | sh",
            "X=\"@\"\neval echo $X",
            "cat <<END\n@",
            "psql -c \"select '@'\"",
            "#!/usr/bin/python3\nprint('@')")) {
      assertThatThrownBy(() -> filled(script, "a';b"))
          .as(script)
          .hasMessageContaining("could become code");
    }
  }
}
