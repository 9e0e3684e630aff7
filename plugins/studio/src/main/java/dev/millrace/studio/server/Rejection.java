package dev.millrace.studio.server;

/** A request that is not carried out. The message is for the user. */
final class Rejection extends RuntimeException {
  final int status;

  Rejection(int status, String message) {
    super(message);
    this.status = status;
  }
}
