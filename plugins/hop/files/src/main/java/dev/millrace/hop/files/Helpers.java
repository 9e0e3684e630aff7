package dev.millrace.hop.files;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The fields that are added to rows only for the sake of writing them. */
final class Helpers {
  private final List<String> taken;
  private final List<String> added = new ArrayList<>();
  private final Map<HopField, String> pending = new LinkedHashMap<>();
  private Rows rows;

  Helpers(Rows input) {
    rows = input;
    taken = new ArrayList<>(input.names());
  }

  /** Adds a field for an expression, and returns its name. */
  String add(String purpose, HopType type, String expression) {
    String name = claim(purpose);
    pending.put(new HopField(name, type), expression);
    return name;
  }

  /** Adds a field that numbers the rows from 0, and returns its name. */
  String number() {
    String name = claim("hop_row");
    rows = rows.then("sequence", with("field", name, "start", 0));
    return name;
  }

  private String claim(String wanted) {
    String name = Rows.freeName(wanted, taken);
    taken.add(name);
    added.add(name);
    return name;
  }

  /** Returns the rows with all that has been added. */
  Rows rows() {
    rows = rows.calculate(new LinkedHashMap<>(pending));
    pending.clear();
    return rows;
  }

  Rows dropFrom(Rows written) {
    return written.drop(added);
  }
}
