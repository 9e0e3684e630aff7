package dev.millrace.benchmarks;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.LocalDate;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/** Makes {@code orders.csv} and {@code customers.csv}: the same bytes for the same rows. */
final class Orders {
  private static final int CUSTOMERS = 200_000;
  private static final LocalDate FIRST_DAY = LocalDate.of(2020, 1, 1);
  private static final int DAYS = 1_826;
  private static final String[] STATUSES = {"open", "paid", "shipped", "cancelled"};
  private static final String[] WORDS = {
    "amber", "birch", "cobalt", "dune", "ember", "fjord", "granite", "heath",
    "iris", "juniper", "kelp", "larch", "marl", "nickel", "ochre", "pumice"
  };

  private final Random random = new Random(1);

  private Orders() {}

  /** Writes the files unless the folder has them. It never replaces orders that are there. */
  static void provide(Path folder, long rows) throws IOException {
    Path orders = folder.resolve("orders.csv");
    if (Files.exists(orders)) {
      checkRows(orders, rows);
      return;
    }
    Files.createDirectories(folder);
    Orders maker = new Orders();
    write(folder.resolve("customers.csv"), "customer_id,name,region", CUSTOMERS, maker::customer);
    write(
        orders, "order_id,customer_id,day,status,product,quantity,price,note", rows, maker::order);
  }

  private static void checkRows(Path orders, long rows) throws IOException {
    try (Stream<String> lines = Files.lines(orders)) {
      long found = lines.count() - 1;
      if (found != rows) {
        throw new BadRun(
            "%s has %s rows, not %s; change --rows or --data".formatted(orders, found, rows));
      }
    }
  }

  private static void write(Path file, String header, long rows, LongFunction<String> line)
      throws IOException {
    Path unfinished = file.resolveSibling(file.getFileName() + ".part");
    try (Writer out = Files.newBufferedWriter(unfinished)) {
      out.write(header + "\n");
      for (long id = 1; id <= rows; id++) {
        out.write(line.apply(id) + "\n");
      }
    }
    Files.move(unfinished, file, StandardCopyOption.REPLACE_EXISTING);
  }

  private String customer(long id) {
    return id + "," + word() + " " + word() + ",region-" + random.nextInt(25);
  }

  private String order(long id) {
    int cents = random.nextInt(100);
    return String.join(
        ",",
        Long.toString(id),
        Integer.toString(1 + random.nextInt(CUSTOMERS)),
        FIRST_DAY.plusDays(random.nextInt(DAYS)).toString(),
        STATUSES[random.nextInt(STATUSES.length)],
        word() + "-" + word() + "-" + random.nextInt(20),
        Integer.toString(1 + random.nextInt(50)),
        (1 + random.nextInt(999)) + (cents < 10 ? ".0" : ".") + cents,
        note());
  }

  private String note() {
    return switch (random.nextInt(10)) {
      case 0 -> "";
      case 1 -> "\"" + word() + ", " + word() + "\"";
      case 2 -> word() + " café";
      default -> word() + " " + word() + " " + word();
    };
  }

  private String word() {
    return WORDS[random.nextInt(WORDS.length)];
  }
}
