package dev.tarn.pipelines.check;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.config.Binding;
import dev.tarn.core.document.Json;
import dev.tarn.core.document.Node;
import dev.tarn.core.error.TarnException;
import dev.tarn.pipelines.activity.Services;
import dev.tarn.pipelines.activity.copy.store.StorageTable;
import dev.tarn.pipelines.activity.dataflow.DataFlow;
import dev.tarn.pipelines.activity.dataflow.FlowDefinition;
import dev.tarn.pipelines.activity.spark.SparkActivities;
import dev.tarn.pipelines.activity.sql.SqlDatabase;
import dev.tarn.pipelines.activity.sql.SqlDataset;
import dev.tarn.pipelines.activity.web.RestDataset;
import dev.tarn.pipelines.binding.Dataset;
import dev.tarn.pipelines.binding.LinkedService;
import dev.tarn.pipelines.connector.Connectors;
import dev.tarn.pipelines.connector.DocumentStores;
import dev.tarn.pipelines.connector.OutsideTable;
import dev.tarn.pipelines.expression.Scope;
import dev.tarn.pipelines.factory.Resource;
import dev.tarn.pipelines.factory.ResourceKind;
import dev.tarn.pipelines.files.FileLocation;
import dev.tarn.pipelines.files.FileSource;
import dev.tarn.pipelines.files.format.FileFormats;
import dev.tarn.pipelines.settings.Settings;
import dev.tarn.sql.setup.ScriptCheck;
import java.util.List;

/** Checks a resource that is not a pipeline, on its own and with its parameters unknown. */
final class ResourceCheck {
  // A definition may read the values of whichever activity uses it.
  private static final Scope CALLER = new UnknownScope().withItem(UnknownScope.UNKNOWN);

  private final Services services;
  private final Resource resource;
  private final Findings findings;
  private final DefinitionCheck definitions;

  ResourceCheck(Services services, Resource resource, Findings findings) {
    this.services = services;
    this.resource = resource;
    this.findings = findings;
    this.definitions = new DefinitionCheck(services.factory(), findings);
  }

  void check() {
    if (resource.kind().isRefused()) {
      throw TarnException.unsupported(
              "Tarn cannot run the %s '%s'.".formatted(resource.kind().label(), resource.name()))
          .at(resource.position())
          .withRemedy("To keep a Delta copy of a live table, add it to 'links' in tarn.yaml.");
    }
    Node properties = resource.properties();
    boolean isWhole = findings.passes(() -> definitions.references(properties));
    if (resource.kind() == ResourceKind.DATASET) {
      dataset(properties);
    } else if (resource.kind() == ResourceKind.LINKED_SERVICE) {
      linkedService(properties);
    } else if (resource.kind() == ResourceKind.DATA_FLOW) {
      dataFlow(isWhole);
    } else if (resource.kind() == ResourceKind.SQL_SCRIPT) {
      ScriptCheck.synapseScript(properties).forEach(findings::add);
    } else {
      SparkActivities.check(
          resource, services, warning -> findings.warn(resource.position(), warning));
    }
  }

  private void dataFlow(boolean isWhole) {
    Settings anyCall =
        Settings.ofValues(Node.of(UnknownScope.UNKNOWN, resource.position()), CALLER);
    DataFlow flow =
        new DataFlow(new FlowDefinition(services.factory(), resource), anyCall, services);
    // Compiling would report each dangling reference a second time.
    if (isWhole) {
      flow.faults().forEach(findings::add);
    }
  }

  private void dataset(Node properties) {
    expressions(properties, CALLER.withDataset(parameters(properties)));
    Dataset dataset = services.datasets().resolve(reference());
    if (dataset.file().isEmpty()
        && (OutsideTable.is(dataset)
            || RestDataset.is(dataset)
            || DocumentStores.isContainer(dataset)
            || DocumentStores.isCollection(dataset))) {
      Connectors.require(dataset.linkedService(), services);
      return;
    }
    if (dataset.file().isEmpty() && SqlDataset.is(dataset)) {
      SqlDatabase.of(dataset);
      return;
    }
    if (StorageTable.is(dataset) && dataset.file().isEmpty()) {
      StorageTable.of(dataset, services);
      return;
    }
    if (!FileSource.supports(dataset)) {
      throw dataset.unsupportedSource();
    }
    if (dataset.file().isEmpty()) {
      Settings defaults = Settings.empty(resource.position(), CALLER);
      FileSource.readAny(dataset, defaults, services, standIn -> {});
      if (!FileLocation.isBinary(dataset)) {
        FileFormats.reading(dataset, defaults);
      }
    }
  }

  private void linkedService(Node properties) {
    expressions(properties, CALLER.withLinkedService(parameters(properties)));
    LinkedService service = services.datasets().linkedService(reference());
    if (SparkActivities.isCompute(service.type())) {
      return;
    }
    Binding binding = service.binding();
    if (binding instanceof Binding.LocalDatabase || Connectors.require(service, services)) {
      return;
    }
    boolean isLake = binding instanceof Binding.LakeAccount || binding instanceof Binding.HostPath;
    boolean isWeb = service.type().equals("AzureFunction");
    if (isWeb && binding instanceof Binding.None) {
      throw service.unbound();
    }
    if (!isLake && !isWeb && !service.type().equals("AzureKeyVault")) {
      throw TarnException.unsupported(
              "The linked service '%s' is of type %s, which Tarn cannot connect to."
                  .formatted(service.name(), service.type()))
          .withRemedy(
              service.type().matches("(?i)AzureML\\w*|AzureDataLakeAnalytics|AzureSynapseArtifacts")
                  ? "Give each activity that uses it a stand-in in tarn.yaml."
                  : "In tarn.yaml, bind it to a local 'database' or 'account' or to a 'jdbc' URL, or give its datasets a 'file' to read.");
    }
  }

  private void expressions(Node properties, Scope scope) {
    for (String member : List.of("typeProperties", "linkedServiceName")) {
      properties.get(member).ifPresent(node -> definitions.expressions(node, scope));
    }
  }

  private static JsonNode parameters(Node properties) {
    ObjectNode unknown = Json.object();
    properties.members("parameters").keySet().forEach(it -> unknown.set(it, UnknownScope.UNKNOWN));
    return unknown;
  }

  private Settings reference() {
    ObjectNode reference = Json.object().put("referenceName", resource.name());
    reference.set("parameters", parameters(resource.properties()));
    return Settings.of(Node.of(reference, resource.position()), CALLER);
  }
}
