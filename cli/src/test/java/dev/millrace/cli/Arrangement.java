package dev.millrace.cli;

import java.util.List;

/**
 * What {@link ManualIT} does for the blocks that cannot run just as they stand.
 *
 * @param mark picks the page's blocks that hold this text
 * @param detail is explained by the kind
 */
record Arrangement(String page, String mark, Kind kind, String detail) {
  enum Kind {
    /** The detail stands in for the mark, which needs the outside world or takes long. */
    REPLACE,
    /** The detail is the script for example.yaml, or one that prints a text or JSON block. */
    SCRIPT,
    /** The detail is the test that reads the block from its page and runs it. */
    ELSEWHERE,
    /** The detail is an environment variable, without which the block is skipped. */
    NEEDS
  }

  static final List<Arrangement> ALL =
      List.of(
          replace("README.md", "mvn verify", "true"),
          replace("docs/actions.md", "stable-for: 10s", "stable-for: 10ms"),
          script(
              "docs/actions.md",
              "rev-parse",
              """
              git init -q
              git -c user.name=Ada -c user.email=ada@example.com commit -q --allow-empty -m Start
              CHAT_TOKEN=secret millrace run example.yaml"""),
          script(
              "docs/command-line.md",
              "queueFill",
              "millrace run examples/copy.yaml --metrics m.json; cat m.json"),
          replace("docs/databases.md", "jdbc:postgresql://localhost/shop", "${env:SHOP_URL}"),
          replace("docs/databases.md", "user: loader", "user: ${env:SHOP_USER}"),
          replace("docs/databases.md", "sslmode: require", "sslmode: prefer"),
          script("docs/expressions.md", "division by zero", "! millrace run division.yaml"),
          elsewhere("docs/expressions.md", "class Mask", "IsolationIT"),
          replace("docs/downloads.md", "https://example.com", "${env:SERVER}"),
          replace("docs/hop.md", "-f load.hwf", "-f my-project/load.hwf"),
          script(
              "docs/hop.md",
              "SapInput",
              """
              { printf '\\n%.0s' $(seq 10); sed s/RowGenerator/SapInput/ my-project/orders.hpl; } >orders.hpl
              ! millrace run orders.hpl"""),
          elsewhere("docs/hop.md", "class FirstRows", "HopProjectIT"),
          elsewhere("docs/writing-keyed.md", "package com.example", "GuidePageTest"),
          elsewhere("docs/writing-actions.md", "package com.example", "GuidePageTest"),
          elsewhere("docs/writing-outputs.md", "package com.example", "GuidePageTest"),
          elsewhere("docs/writing-sources.md", "package com.example", "GuidePageTest"),
          elsewhere("docs/library.md", "class Embed", "LibraryIT"),
          replace(
              "docs/profile.md",
              "millrace profile export.yaml",
              "millrace profile export.csv --with ragged=true --pipeline >export.yaml; millrace profile export.yaml"),
          elsewhere("docs/mail.md", ".yaml", "MailIT"),
          script(
              "docs/projects.md",
              "{command: [pass",
              "mkdir vault; mv example.yaml vault/millrace.yaml; millrace check vault/millrace.yaml"),
          replace("docs/projects.md", "jdbc:postgresql://db.example.com/shop", "shop.db"),
          elsewhere("docs/unattended.md", "[Unit]", "ServeIT"),
          elsewhere("docs/requests.md", "api.example.com", "RequestsIT"),
          elsewhere("docs/s3.md", "s3://shop/", "S3IT"),
          elsewhere("docs/sftp.md", "sftp.example.com", "SftpIT"),
          elsewhere("docs/web-services.md", "api.example.com", "WebServicesPageIT"),
          needs("docs/spark.md", "spark", "SPARK_MASTER"),
          replace("docs/spark.md", "export SPARK_HOME=/opt/spark", ""),
          replace("docs/spark.md", "spark://main:7077", "\"$SPARK_MASTER\""),
          replace("docs/spark.md", "memory=8g", "memory=1g"),
          replace("docs/spark.md", "spark-submit", "\"$SPARK_HOME/bin/spark-submit\""),
          replace("docs/spark.md", "millrace/spark", "\"$LIBRARIES\"/../spark"),
          script("docs/spark.md", "engine: spark", "millrace run example.yaml"),
          elsewhere("docs/stress.md", "checks/soak/run", "SoakIT"),
          script(
              "docs/testing.md",
              "pipeline: report.yaml",
              "mv example.yaml report.test.yaml; millrace test report.test.yaml"),
          script(
              "docs/testing.md",
              "FAILED",
              """
              sed 's/elements: 2/elements: 3/' examples/report.test.yaml >report.test.yaml
              ! millrace test report.test.yaml"""),
          script(
              "docs/workflows.md",
              "on-failure: alert",
              "millrace run example.yaml -p DAY=2024-03-10"),
          script(
              "docs/workflows.md",
              "To start again",
              "! millrace run nightly.yaml -p DAY=2024-03-10"),
          script(
              "docs/workflows.md",
              "\"attempts\"",
              """
              echo 'actions: {load: {type: pipeline, with: {file: report.yaml}}}' >w.yaml
              millrace run w.yaml --metrics m.json; cat m.json"""),
          // Maven takes long. DistributionIT runs it.
          replace(
              "docs/writing-plugins.md",
              "mvn package",
              """
              "$JAVA_HOME/bin/javac" -J-XX:TieredStopAtLevel=1 -cp "$LIBRARIES/*" -d classes \
              -processor dev.millrace.api.index.IndexProcessor src/main/java/com/example/shout/*.java
              printf 'Plugin-Id: shout\\nPlugin-Version: 1.0.0\\n' >manifest; mkdir target
              "$JAVA_HOME/bin/jar" cfm target/shout.jar manifest -C classes ."""),
          elsewhere("docs/writing-plugins.md", "package com.example", "GuidePageTest"),
          elsewhere("docs/writing-storage.md", "package com.example", "GuidePageTest"));

  boolean isFor(Manual.Block block) {
    return block.page().equals(page) && block.text().contains(mark);
  }

  private static Arrangement replace(String page, String text, String standIn) {
    return new Arrangement(page, text, Kind.REPLACE, standIn);
  }

  private static Arrangement script(String page, String mark, String script) {
    return new Arrangement(page, mark, Kind.SCRIPT, script);
  }

  private static Arrangement elsewhere(String page, String mark, String test) {
    return new Arrangement(page, mark, Kind.ELSEWHERE, test);
  }

  private static Arrangement needs(String page, String mark, String variable) {
    return new Arrangement(page, mark, Kind.NEEDS, variable);
  }
}
