package dev.millrace.engine.lineage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.DataName;
import dev.millrace.api.Plan;
import dev.millrace.api.Work;
import dev.millrace.api.data.Field;
import dev.millrace.engine.metrics.Dataset;
import dev.millrace.engine.plan.FieldOrigin;
import dev.millrace.engine.plan.Hop;
import dev.millrace.engine.plan.InputField;
import dev.millrace.engine.plan.PlannedInput;
import dev.millrace.engine.plan.PlannedOutput;
import dev.millrace.engine.plan.PlannedTransform;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds one planned transform's fields to the graph, each joined to where it comes from. */
final class TransformLineage {
  private final PlannedTransform transform;
  private final StepNotes notes;
  private final DataLedger ledger;
  private final Map<String, List<RowLineage>> inputs = new LinkedHashMap<>();
  private final Map<PlannedOutput, RowLineage> outputs = new LinkedHashMap<>();

  /** The fields that it looks at, for whatever end. */
  private final Set<LineageNode> looksAt = new LinkedHashSet<>();

  private @Nullable LineageNode hidden;
  private @Nullable LineageNode unknownValue;
  private @Nullable DataUse read;

  /** Takes what gives the rows of each hop. */
  TransformLineage(
      PlannedTransform transform,
      StepNotes notes,
      DataLedger ledger,
      Function<Hop, RowLineage> rowsOf) {
    this.transform = transform;
    this.notes = notes;
    this.ledger = ledger;
    Lineage declared = new Lineage(transform);
    for (PlannedInput input : transform.inputs()) {
      List<RowLineage> hops = input.hops().stream().map(rowsOf).toList();
      inputs.computeIfAbsent(input.role(), absent -> new ArrayList<>()).addAll(hops);
      for (Field field : input.fields()) {
        if (declared.looksAt(input, field.name())) {
          hops.forEach(hop -> hop.field(field.name()).ifPresent(looksAt::add));
        }
      }
    }
  }

  /** Returns the rows of its outputs. */
  Map<PlannedOutput, RowLineage> add(boolean errorsAreRead) {
    addReading();
    for (PlannedOutput output : transform.outputs()) {
      if (output != transform.errors() || errorsAreRead) {
        RowLineage rows = RowLineage.of(ledger.graph, notes.step, output);
        outputs.put(output, rows);
        for (int index = 0; index < output.fields().size(); index++) {
          String name = output.fields().get(index).name();
          addField(output, index, requireNonNull(rows.fields().get(name)));
        }
      }
    }
    LineageNode writtenRows = notes.target == null ? null : addWriting(notes.target);
    addHiddenUses();
    notes.entries.forEach(entry -> mainHops().forEach(entry::areThoseOf));
    outputs.values().forEach(output -> addRows(output.rows(), writtenRows == null));
    if (writtenRows != null) {
      addRows(writtenRows, true);
    }
    RowLineage errors = outputs.get(transform.errors());
    if (errors != null) {
      addCause(errors);
    }
    // Any value may be one that an output cannot write, which tells nothing.
    if (errors != null && writtenRows == null) {
      suspects().forEach(errors.rows()::mayComeFrom);
      outputs.values().stream()
          .filter(output -> output.rows() != errors.rows())
          .forEach(output -> output.rows().mayComeFrom(errors.rows()));
    }
    return outputs;
  }

  /** The message about a rejected row may quote any value that the transform has used. */
  private void addCause(RowLineage errors) {
    List<Field> fields = transform.errors().fields();
    LineageNode cause = requireNonNull(errors.fields().get(fields.get(fields.size() - 1).name()));
    suspects().forEach(cause::mayComeFrom);
    if (read != null) {
      read.columns().forEach(cause::mayComeFrom);
    }
    if (hidden != null) {
      cause.mayComeFrom(hidden);
    }
  }

  private void addReading() {
    StepNotes.LookUp lookUp = notes.lookUp;
    if (lookUp != null) {
      read = ledger.reading(notes.step, lookUp.table());
      read.seesOwnRun = true;
    } else if (inputs.isEmpty()) {
      DataAddress source =
          notes.source != null
              ? notes.source
              : datasets(Dataset.Direction.READ).findFirst().orElse(null);
      if (source != null && source.hasName()) {
        DataUse use = ledger.reading(notes.step, source);
        use.byPosition = notes.byPosition;
        transform.main().fields().stream()
            .filter(field -> !notes.made.contains(field.name()))
            .forEach(
                field -> use.column(notes.columnsRead.getOrDefault(field.name(), field.name())));
        read = use;
      }
    }
  }

  private Stream<DataAddress> datasets(Dataset.Direction direction) {
    return transform.effects().datasets().stream()
        .filter(each -> each.direction() == direction)
        .map(DataAddress::of);
  }

  private void addField(PlannedOutput output, int index, LineageNode node) {
    String name = node.name();
    List<InputField> derived = output.derivations().get(name);
    StepNotes.LookUp lookUp = notes.lookUp;
    boolean isPassed = output.origins().get(index) instanceof FieldOrigin.Passed;
    if (inputs.isEmpty()) {
      addSourceField(output, node);
    } else if (read != null && lookUp != null && lookUp.columns().containsKey(name)) {
      DataUse table = read;
      node.comesFrom(
          table.column(requireNonNull(lookUp.columns().get(name))), LineageEdge.Kind.COPY, true);
      node.isDecidedBy(table.rows());
      lookUp.keys().forEach(key -> node.isDecidedBy(table.column(key)));
    } else if (derived != null) {
      for (InputField source : derived) {
        LineageEdge.Kind kind = source.carried() ? LineageEdge.Kind.COPY : LineageEdge.Kind.DERIVED;
        nodesOf(source.input(), source.field()).forEach(from -> node.comesFrom(from, kind, true));
      }
      if (notes.usesUnknownValue && derived.stream().noneMatch(InputField::carried)) {
        node.mayComeFrom(unknownValue());
      }
    } else if (isPassed) {
      boolean certain = output == transform.errors() || keepsValues();
      nodesOf(mainRole(), name)
          .forEach(from -> node.comesFrom(from, LineageEdge.Kind.COPY, certain));
      if (!certain) {
        node.mayComeFrom(hidden());
      }
    } else if (output != transform.errors()) {
      Optional<LineageNode> result =
          Optional.ofNullable(notes.exit).flatMap(exit -> exit.field(name));
      node.comesFrom(
          result.orElseGet(this::hidden),
          result.isPresent() ? LineageEdge.Kind.COPY : LineageEdge.Kind.DERIVED,
          true);
      if (notes.exit != null && index == 0) {
        requireNonNull(node.rows).isDecidedBy(notes.exit.rows());
      }
    }
    for (StepNotes.Fields picker :
        output == transform.errors()
            ? List.<StepNotes.Fields>of()
            : notes.pickers.getOrDefault(name, List.of())) {
      decide(node, picker);
    }
  }

  private void addSourceField(PlannedOutput output, LineageNode node) {
    String name = node.name();
    if (output == transform.errors()) {
      if (read != null && name.equals("text")) {
        read.columns().forEach(column -> node.comesFrom(column, LineageEdge.Kind.DERIVED, true));
      } else if (hidden != null && name.equals("text")) {
        node.mayComeFrom(hidden);
      }
    } else if (read != null && !notes.made.contains(name)) {
      node.comesFrom(
          read.column(notes.columnsRead.getOrDefault(name, name)), LineageEdge.Kind.COPY, true);
    } else if (notes.usesUnknownValue && read == null && transform.effects().datasets().isEmpty()) {
      node.mayComeFrom(unknownValue());
    } else if (!notes.declared || (notes.how != null && !notes.made.contains(name))) {
      node.mayComeFrom(hidden());
    }
  }

  /** A transform that is given whole batches could change a field without saying so. */
  private boolean keepsValues() {
    Plan plan = transform.plan();
    return notes.declared
        || plan.keepsOrder()
        || plan.work() instanceof Work.EachRow
        || saysWhatItUses(transform.primaryInput());
  }

  private boolean saysWhatItUses(PlannedInput input) {
    return transform.plan().needsOf(input.handle()).fields() != null
        || (input == transform.primaryInput() && transform.plan().usedFields().isPresent());
  }

  /** Returns the node for the rows that are written. */
  private LineageNode addWriting(DataAddress target) {
    DataUse written = ledger.writing(notes.step, target);
    written.replaces = notes.replaces;
    written.byPosition = notes.byPosition;
    if (notes.fillings.isEmpty() && target.kind() != DataAddress.Kind.TABLE && !inputs.isEmpty()) {
      transform.primaryInput().fields().forEach(field -> notes.fills(field.name(), field.name()));
    }
    notes.fillings.forEach(
        (name, filling) -> {
          LineageNode column = written.column(name);
          for (String field : filling.fields()) {
            nodesOf(mainRole(), field)
                .forEach(from -> column.comesFrom(from, filling.kind(), true));
          }
        });
    return written.rows();
  }

  /** Adds what it reads, writes or looks at in a way that it has not told. */
  private void addHiddenUses() {
    List<DataAddress> reads = new ArrayList<>(notes.mayRead);
    List<DataAddress> writes = new ArrayList<>(notes.mayWrite);
    datasets(Dataset.Direction.READ).skip(read == null ? 0 : 1).forEach(reads::add);
    if (notes.target == null && writes.isEmpty()) {
      datasets(Dataset.Direction.WRITTEN).forEach(writes::add);
      writes.stream().filter(data -> !data.hasName()).forEach(reads::add);
    }
    if (!notes.declared && read == null && reads.isEmpty() && writes.isEmpty()) {
      if (transform.runsToItsEnd()) {
        writes.add(DataAddress.ANY);
      }
      if (transform.runsToItsEnd() || (inputs.isEmpty() && hidden != null)) {
        reads.add(DataAddress.ANY);
      }
    }
    if (read != null && notes.how != null) {
      // A view's columns come from those of other tables.
      read.columns().forEach(column -> column.mayComeFrom(hidden()));
    }
    reads.forEach(data -> ledger.mayRead(hidden(), data, !inputs.isEmpty()));
    writes.forEach(data -> ledger.mayWrite(hidden(), notes.step, data));
    if (notes.how != null
        || (!notes.declared && !transform.inputs().stream().allMatch(this::saysWhatItUses))) {
      hidden();
    }
  }

  private void addRows(LineageNode rows, boolean isDecided) {
    if (inputs.isEmpty() && read != null) {
      rows.isDecidedBy(read.rows());
    }
    inputs.forEach(
        (role, hops) -> {
          if (!notes.declared || role.equals(mainRole())) {
            hops.forEach(hop -> rows.isDecidedBy(hop.rows()));
          }
        });
    if (hidden != null && (!notes.declared || (inputs.isEmpty() && read == null))) {
      rows.mayComeFrom(hidden);
    } else if (!notes.declared) {
      looksAt.forEach(rows::mayComeFrom);
    }
    for (StepNotes.Fields decider : isDecided ? notes.deciders : List.<StepNotes.Fields>of()) {
      decide(rows, decider);
      if (notes.usesUnknownValue && notes.target == null && !decider.names().isEmpty()) {
        rows.mayComeFrom(unknownValue());
      }
    }
  }

  private void decide(LineageNode node, StepNotes.Fields by) {
    for (PlannedInput input : transform.inputs()) {
      if (input.handle() == by.input()) {
        if (!input.role().equals(mainRole())) {
          hopsOf(input.role()).forEach(hop -> node.isDecidedBy(hop.rows()));
        }
        by.names().forEach(name -> nodesOf(input.role(), name).forEach(node::isDecidedBy));
      }
    }
  }

  /** Returns the fields whose values could make it reject a row. */
  private Set<LineageNode> suspects() {
    Set<LineageNode> suspects = new LinkedHashSet<>(looksAt);
    for (List<InputField> sources : transform.main().derivations().values()) {
      sources.stream()
          .filter(source -> !source.carried())
          .forEach(source -> suspects.addAll(nodesOf(source.input(), source.field())));
    }
    return suspects.stream()
        .sorted(Comparator.comparingInt(LineageNode::id))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private LineageNode hidden() {
    if (hidden == null) {
      boolean isSql =
          transform.effects().datasets().stream()
              .anyMatch(each -> each.kind() == DataName.Kind.QUERY);
      String usual = isSql ? "runs SQL" : "does not declare all that it does with the data";
      LineageNode node = ledger.graph.hidden(notes.step, requireNonNullElse(notes.how, usual));
      if (notes.declared) {
        notes.hiddenFields.forEach(name -> nodesOf(mainRole(), name).forEach(node::mayComeFrom));
      } else {
        looksAt.forEach(node::mayComeFrom);
      }
      hidden = node;
    }
    return hidden;
  }

  private LineageNode unknownValue() {
    if (unknownValue == null) {
      unknownValue = ledger.graph.hidden(notes.step, "uses a parameter that is set during the run");
    }
    return unknownValue;
  }

  private String mainRole() {
    return inputs.isEmpty() ? PlannedInput.MAIN : transform.primaryInput().role();
  }

  private List<RowLineage> mainHops() {
    return hopsOf(mainRole());
  }

  private List<RowLineage> hopsOf(String role) {
    return inputs.getOrDefault(role, List.of());
  }

  private List<LineageNode> nodesOf(String role, String field) {
    List<LineageNode> nodes = new ArrayList<>(1);
    hopsOf(role).forEach(hop -> hop.field(field).ifPresent(nodes::add));
    return nodes;
  }
}
