package dev.millrace.spark.storage;

import java.net.URI;

/**
 * A file to write, or a folder to write in.
 *
 * @param staging a hidden folder on the same file system, where tasks write
 */
record Spot(String name, URI target, URI staging) {}
