package dev.millrace.hop.transform;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.hop.transform.Copies.Lane;
import dev.millrace.hop.value.Sql;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Deals rows to lanes with unequal shares, so that each lane has its rows in their order. */
final class Turns {
  private Turns() {}

  /** Returns the rows of each lane. */
  static List<Rows> deal(Rows rows, List<Lane> lanes) {
    String number = rows.freeName("hop_row");
    int round = lanes.stream().mapToInt(Lane::turns).sum();
    Map<String, String> cases = new LinkedHashMap<>();
    int taken = 0;
    for (Lane lane : lanes) {
      taken += lane.turns();
      cases.put("lane" + (cases.size() + 1), Sql.name(number) + " % " + round + " < " + taken);
    }
    Rows dealt =
        rows.then("sequence", with("field", number, "start", 0))
            .then("switch", with("cases", cases));
    return cases.keySet().stream().map(lane -> dealt.output(lane).drop(List.of(number))).toList();
  }
}
