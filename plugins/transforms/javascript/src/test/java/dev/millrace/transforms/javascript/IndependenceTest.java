package dev.millrace.transforms.javascript;

import static dev.millrace.transforms.javascript.Scripts.setting;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The first row tries to leave something behind, and the second looks for it. */
class IndependenceTest {
  @TempDir Path folder;

  private List<Object> outputs(String script) {
    Trial trial = new Trial(folder).given("in", Rows.of("d: decimal").row("1").row("1"));
    return trial.run(setting("text", script), "x").rows("x").column("out");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          typeof left | left = 1
          left | var left = 1
          globalThis.left | globalThis.left = 1
          globalThis.left | Function('left = 1')()
          Math.PI + Math.abs(-1) | Math.abs = () => 0
          ({}).left | Object.defineProperty(Object.prototype, 'left', {value: 1})
          ({}).toString() | Object.prototype.toString = () => 'left'
          ({}).toString.left | ({}).toString.left = 1
          Math.left | Object.setPrototypeOf(Math, {left: 1})
          Math.left | Math.__proto__ = {left: 1}
          Math.left | Math.__defineGetter__('left', () => 1)
          Math.left | Reflect.setPrototypeOf(Math, {left: 1})
          Math.left | Object.assign(Math, {left: 1})
          typeof Math.stack | Error.captureStackTrace(Math)
          Array.prototype[0] | Array.prototype.unshift(1)
          String.prototype.left | String.prototype.left = 1
          Array.prototype.length | Array.prototype.push(1)
          Array.prototype.length | Array.prototype.length = 5
          typeof [].map | delete Array.prototype.map
          [].keys().left | Object.getPrototypeOf([].keys()).left = 1
          Date.prototype.getTime() | Date.prototype.setTime(5)
          RegExp.prototype.lastIndex | RegExp.prototype.lastIndex = 5
          'a'.match(/a/) | RegExp.prototype[Symbol.match] = () => 1
          'a'.match(/a/) | Object.defineProperty(RegExp.prototype, Symbol.match, {value: () => 1})
          'a'.match(/a/) | delete RegExp.prototype[Symbol.match]
          /a/.test('a') | Object.defineProperty(RegExp.prototype, 'test', {value: () => 1})
          RegExp.$1 | /(left)/.test('left')
          Map.prototype.size | Map.prototype.set(1, 1)
          Error.stackTraceLimit | Error.stackTraceLimit = 1
          typeof Error.prepareStackTrace | Error.prepareStackTrace = () => 1
          d.left | Object.getPrototypeOf(d).left = 1
          drop.left | drop.left = 1
          f.left | function f() {}; f.left = 1
          arguments.callee.left | arguments.callee.left = 1
          """)
  void nothingThatARowLeavesIsSeenByTheNext(String look, String leave) {
    List<Object> seen =
        outputs(
            "try { out = String(%s) } catch (e) { out = e.name }\ntry { %s } catch (e) {}"
                .formatted(look, leave));

    assertThat(seen.get(1)).isEqualTo(seen.get(0));
  }

  @Test
  void noPropertyOfAnyBuiltInCanBeAssignedOrAdded() {
    String script =
        """
        let seen = new Set(), changed = [];
        function visit(object, path) {
          if (Object(object) !== object || seen.has(object)) return;
          seen.add(object);
          for (let key of Reflect.ownKeys(object).concat('left')) {
            let value, mark = 12345;
            try { value = object[key] } catch (e) {}
            try { object[key] = mark; if (object[key] == mark) changed.push(path + String(key)) } catch (e) {}
            if (typeof value === 'function' || key === 'prototype' || object === globalThis) {
              visit(value, path + String(key) + '.');
            }
          }
        }
        visit(globalThis, '');
        // What belongs to the last match is reset for each row.
        out = seen.size > 400 ? changed.filter(path => !/^RegExp\\.(input|\\$_)$/.test(path)).join() : 'too few';
        """;

    assertThat(outputs(script)).containsOnly("");
  }
}
