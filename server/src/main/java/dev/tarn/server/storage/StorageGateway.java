package dev.tarn.server.storage;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.FullDisk;
import dev.tarn.core.time.Clock;
import dev.tarn.lake.blob.StorageException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes a request from any door: signs its caller in, has its service answer, and logs it. */
public final class StorageGateway {
  /** What answers under one edition of {@code tarn.yaml}. */
  public record Services(Authorizer authorizer, List<StorageService> all) {}

  private static final String NEWEST_KNOWN_VERSION = "2025-11-05";
  private static final Pattern VERSION = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

  private final Supplier<Services> services;
  private final Clock clock;
  private final BiConsumer<String, ObjectNode> log;
  private final Consumer<String> faults;

  /**
   * @param log takes a table's name and a row
   * @param faults hears of failures that are not the client's
   */
  public StorageGateway(
      Supplier<Services> services,
      Clock clock,
      BiConsumer<String, ObjectNode> log,
      Consumer<String> faults) {
    this.services = services;
    this.clock = clock;
    this.log = log;
    this.faults = faults;
  }

  /** Never throws. A request that cannot even be read is refused. */
  public StorageReply answer(Supplier<StorageRequest> reading) {
    StorageRequest request;
    try {
      request = JavaScriptRename.asMeant(reading.get());
    } catch (StorageException malformed) {
      return refusal(malformed);
    }
    return answer(request, services.get().authorizer());
  }

  /** Answers a request whose caller is found in another way, as a pipeline's may be. */
  public StorageReply answer(StorageRequest request, Authorizer authorizer) {
    long start = System.nanoTime();
    Optional<StorageService> found =
        services.get().all().stream().filter(service -> service.serves(request)).findFirst();
    if (found.isEmpty()) {
      return refusal(StorageException.notSupported(request.toString()));
    }
    StorageService service = found.get();
    String version = request.header("x-ms-version").orElse(NEWEST_KNOWN_VERSION);
    Caller caller = null;
    StorageReply reply;
    try {
      if (!VERSION.matcher(version).matches()) {
        throw StorageException.badHeader("x-ms-version", version);
      }
      caller = authorizer.signIn(request);
      reply = service.answer(request, caller);
    } catch (RuntimeException e) {
      StorageException refusal = asRefusal(request, e);
      reply = service.refusal(request, refusal);
      reply.headers().putIfAbsent("x-ms-error-code", refusal.errorCode());
    }
    reply
        .header("x-ms-request-id", requestId())
        .header("x-ms-version", version)
        .headerIfPresent("x-ms-client-request-id", request.header("x-ms-client-request-id"));
    record(request, service.operation(request), caller, reply, System.nanoTime() - start);
    return reply;
  }

  StorageReply refusal(StorageException refusal) {
    return StorageReply.xmlError(refusal)
        .header("x-ms-error-code", refusal.errorCode())
        .header("x-ms-request-id", requestId());
  }

  private StorageException asRefusal(StorageRequest request, RuntimeException failure) {
    if (failure instanceof StorageException refusal) {
      return refusal;
    }
    if (failure instanceof TarnException known && known.getCause() == null) {
      return new StorageException(400, known.code().orElse("InvalidInput"), known.getMessage());
    }
    if (FullDisk.caused(failure)) {
      return new StorageException(500, "InternalError", FullDisk.OF_THE_SERVER);
    }
    faults.accept("error: " + request + " failed: " + failure);
    return new StorageException(500, "InternalError", "The server's log says what went wrong.");
  }

  private static String requestId() {
    ThreadLocalRandom random = ThreadLocalRandom.current();
    return new UUID(random.nextLong(), random.nextLong()).toString();
  }

  // The query is left out, since it may hold a signature.
  private void record(
      StorageRequest request,
      String operation,
      @Nullable Caller caller,
      StorageReply reply,
      long nanos) {
    ObjectNode row =
        Json.object()
            .put("TimeGenerated", clock.now().toString())
            .put("AccountName", request.account())
            .put("Protocol", request.isSecure() ? "HTTPS" : "HTTP")
            .put("OperationName", operation)
            .put("AuthenticationType", caller == null ? "" : caller.authenticationType())
            .put("RequesterObjectId", caller == null ? "" : caller.principal().orElse(""))
            .put("StatusCode", Integer.toString(reply.status()))
            .put("StatusText", reply.headers().getOrDefault("x-ms-error-code", "Success"))
            .put("DurationMs", nanos / 1e6)
            .put("ServerLatencyMs", nanos / 1e6)
            .put("Uri", request.origin() + request.rawPath())
            .put("ObjectKey", "/" + request.account() + "/" + request.resource())
            .put("CallerIpAddress", request.client())
            .put("CorrelationId", reply.headers().get("x-ms-request-id"))
            .put("UserAgentHeader", request.header("User-Agent").orElse(""))
            .put("ClientRequestId", request.header("x-ms-client-request-id").orElse(""))
            .put("RequestBodySize", contentLength(request))
            .put("ResponseBodySize", reply.body().length())
            .put("Category", category(request));
    log.accept(
        switch (request.endpoint()) {
          case BLOB -> "StorageBlobLogs";
          case QUEUE -> "StorageQueueLogs";
          case TABLE -> "StorageTableLogs";
        },
        row);
  }

  private static long contentLength(StorageRequest request) {
    try {
      return request.numberHeader("Content-Length").orElse(0L);
    } catch (StorageException notANumber) {
      return 0;
    }
  }

  private static String category(StorageRequest request) {
    return switch (request.method()) {
      case "GET", "HEAD" -> "StorageRead";
      case "DELETE" -> "StorageDelete";
      default -> "StorageWrite";
    };
  }
}
