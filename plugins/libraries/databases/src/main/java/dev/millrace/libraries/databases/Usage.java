package dev.millrace.libraries.databases;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What all the transforms of a pipeline mean to do with one database. Planning fills it in. */
final class Usage {
  final List<Access.EarlyRead> reads = new ArrayList<>();
  final Map<Access.Phase, List<Access.Preparation>> preparations = new TreeMap<>();
  final Set<Access> sessionUsers = new HashSet<>();
  @Nullable String login;
  boolean written;
  boolean mayBeLocked;
}
