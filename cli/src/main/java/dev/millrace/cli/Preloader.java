package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.engine.plugin.Versions;
import dev.millrace.engine.yaml.Problems;
import dev.millrace.engine.yaml.YamlReader;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;

/**
 * Has a second core make the slow first uses of libraries while the first reads the options. It
 * enters each as a run does, so neither thread can wait in a ring for a class of the other's.
 */
final class Preloader extends Thread {
  Preloader() {
    super("millrace preloader");
    setDaemon(true);
  }

  @Override
  public void run() {
    // The first annotation of each type makes a class.
    for (Field option : RunCommand.class.getDeclaredFields()) {
      var unused = option.getAnnotations();
    }
    // Looking for a resource opens every jar.
    var unused = Versions.api();
    YamlReader.read("a:\n  b: {c: [1, \"d\"]}\n".getBytes(UTF_8), "", new Problems());
    ManagementFactory.getThreadMXBean();
  }
}
