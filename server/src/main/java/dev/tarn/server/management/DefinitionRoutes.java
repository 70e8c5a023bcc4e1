package dev.tarn.server.management;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.document.Json;
import dev.tarn.pipelines.factory.Resource;
import dev.tarn.pipelines.factory.ResourceKind;
import dev.tarn.server.http.ApiException;
import dev.tarn.server.http.ApiReply;
import java.net.URI;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;

/** Reads the factory and its resources. */
final class DefinitionRoutes {
  private static final int PAGE = 50;
  private static final String FACTORY_TYPE = "Microsoft.DataFactory/factories";
  private static final String WORKSPACE_TYPE = "Microsoft.Synapse/workspaces";

  private final Backend backend;

  DefinitionRoutes(Backend backend) {
    this.backend = backend;
  }

  List<Route> routes() {
    List<Route> routes = new ArrayList<>();
    for (ResourceKind kind : ResourceKind.values()) {
      if (kind != ResourceKind.FACTORY
          && kind != ResourceKind.STREAM_JOB
          && kind != ResourceKind.HUB
          && !kind.isRefused()) {
        routes.add(Route.get(collection(kind), call -> list(kind, call)));
        routes.add(Route.get(collection(kind) + "/*", call -> get(kind, call)));
      }
    }
    routes.add(Route.get("", call -> ApiReply.ok(factory(call.root()))));
    routes.add(Route.get("workspace", call -> ApiReply.ok(workspace(call))));
    routes.add(Route.post("querytriggers", this::queryTriggers));
    routes.add(Route.get("globalParameters", call -> listOf(globalParameters(call))));
    routes.add(Route.get("globalParameters/default", call -> ApiReply.ok(globalParameters(call))));
    return routes;
  }

  Route factories() {
    return Route.get("", call -> listOf(factory(call.root() + "/" + backend.factory().name())));
  }

  private ApiReply get(ResourceKind kind, Call call) {
    ObjectNode resource = describe(backend.require(kind, call.name()), call);
    String etag = resource.path("etag").asText();
    boolean known =
        call.request()
            .headers()
            .get("If-None-Match")
            .filter(tags -> tags.contains(etag))
            .isPresent();
    return (known ? ApiReply.empty(304) : ApiReply.ok(resource)).withHeader("ETag", etag);
  }

  private ApiReply list(ResourceKind kind, Call call) {
    URI url = call.request().url();
    String link =
        "%s://%s%s?api-version=%s&$skipToken="
            .formatted(
                url.getScheme(),
                url.getRawAuthority(),
                url.getRawPath(),
                call.request().query("api-version").orElseThrow());
    ObjectNode page = Json.object();
    fill(page, kind, call, call.request().query("$skipToken").orElse(""))
        .ifPresent(last -> page.put("nextLink", link + URLEncoder.encode(last, UTF_8)));
    return ApiReply.ok(page);
  }

  private ApiReply queryTriggers(Call call) {
    Body body = Body.of(call.request());
    if (body.text("parentTriggerName").isPresent()) {
      throw ApiException.badRequest("'parentTriggerName' is not supported.");
    }
    ObjectNode page = Json.object();
    fill(page, ResourceKind.TRIGGER, call, body.text("continuationToken").orElse(""))
        .ifPresent(last -> page.put("continuationToken", last));
    return ApiReply.ok(page);
  }

  /** Adds the resources whose names follow that one. Gives the last name if more are left. */
  private Optional<String> fill(ObjectNode page, ResourceKind kind, Call call, String after) {
    List<Resource> rest =
        backend.factory().resources(kind).stream()
            .filter(resource -> resource.name().compareToIgnoreCase(after) > 0)
            .filter(resource -> resource.fault().isEmpty())
            .toList();
    ArrayNode items = page.putArray("value");
    rest.stream().limit(PAGE).forEach(resource -> items.add(describe(resource, call)));
    return rest.size() > PAGE ? Optional.of(rest.get(PAGE - 1).name()) : Optional.empty();
  }

  private ObjectNode describe(Resource resource, Call call) {
    JsonNode properties =
        new SecretMask(resource.kind() == ResourceKind.LINKED_SERVICE)
            .apply(resource.properties().toJson());
    if (resource.kind() == ResourceKind.TRIGGER && properties instanceof ObjectNode trigger) {
      trigger.put(
          "runtimeState",
          backend.orchestrator().triggers().status(resource.name()).isStarted()
              ? "Started"
              : "Stopped");
    }
    return envelope(collection(resource.kind()), resource.name(), properties, call);
  }

  private ObjectNode envelope(String collection, String name, JsonNode properties, Call call) {
    return Json.object()
        .put("id", ownerId(call) + "/" + collection + "/" + name)
        .put("name", name)
        .put("type", (call.isSynapse() ? WORKSPACE_TYPE : FACTORY_TYPE) + "/" + collection)
        .put("etag", UUID.nameUUIDFromBytes(Json.write(properties).getBytes(UTF_8)).toString())
        .set("properties", properties);
  }

  private ObjectNode factory(String id) {
    ObjectNode factory = topLevel(id, FACTORY_TYPE);
    factory
        .withObjectProperty("properties")
        .put("version", "2018-06-01")
        .set("globalParameters", declared());
    return factory;
  }

  private ObjectNode workspace(Call call) {
    return topLevel(ownerId(call), WORKSPACE_TYPE);
  }

  private static ObjectNode topLevel(String id, String type) {
    ObjectNode resource =
        Json.object()
            .put("id", id)
            .put("name", id.substring(id.lastIndexOf('/') + 1))
            .put("type", type)
            .put("location", "local");
    resource.putObject("tags");
    resource.putObject("properties").put("provisioningState", "Succeeded");
    return resource;
  }

  private ObjectNode globalParameters(Call call) {
    return envelope("globalParameters", "default", declared(), call);
  }

  private ObjectNode declared() {
    ObjectNode parameters = Json.object();
    backend
        .factory()
        .globalParameters()
        .forEachEntry(
            (name, value) ->
                parameters.putObject(name).put("type", typeOf(value)).set("value", value));
    return parameters;
  }

  private static String typeOf(JsonNode value) {
    return switch (value.getNodeType()) {
      case OBJECT -> "Object";
      case ARRAY -> "Array";
      case BOOLEAN -> "Bool";
      case NUMBER -> value.isIntegralNumber() ? "Int" : "Float";
      case STRING, NULL, MISSING, BINARY, POJO -> "String";
    };
  }

  private String ownerId(Call call) {
    return call.isSynapse()
        ? "/subscriptions/%s/resourceGroups/tarn/providers/%s/%s"
            .formatted(new UUID(0, 0), WORKSPACE_TYPE, backend.factory().name())
        : call.root();
  }

  private static ApiReply listOf(JsonNode only) {
    return ApiReply.ok(Json.object().set("value", Json.array().add(only)));
  }

  private static String collection(ResourceKind kind) {
    return kind.id().toLowerCase(Locale.ROOT) + "s";
  }
}
