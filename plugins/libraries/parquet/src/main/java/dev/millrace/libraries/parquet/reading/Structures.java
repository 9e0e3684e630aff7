package dev.millrace.libraries.parquet.reading;

import java.io.ByteArrayInputStream;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/** Reads the Thrift structures of a file. */
final class Structures {
  private Structures() {}

  /**
   * Fills a structure from the start of some bytes, and returns how many it took, or -1 if they do
   * not hold one. Unlike parquet-java's own methods, it believes no length beyond the bytes given.
   */
  static int parse(byte[] bytes, TBase<?, ?> structure) {
    ByteArrayInputStream stream = new ByteArrayInputStream(bytes);
    try {
      structure.read(
          new TCompactProtocol(new TIOStreamTransport(stream), bytes.length, bytes.length));
      return bytes.length - stream.available();
    } catch (TException | RuntimeException | StackOverflowError e) {
      return -1;
    }
  }
}
