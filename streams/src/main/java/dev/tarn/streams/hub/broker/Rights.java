package dev.tarn.streams.hub.broker;

import dev.tarn.core.home.FullDisk;
import dev.tarn.core.home.WriteGate;
import dev.tarn.streams.hub.ConnectionString;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Collectors;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.KafkaStorageException;
import org.apache.kafka.common.errors.SecurityDisabledException;
import org.apache.kafka.common.internals.Topic;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.server.authorizer.AclCreateResult;
import org.apache.kafka.server.authorizer.AclDeleteResult;
import org.apache.kafka.server.authorizer.Action;
import org.apache.kafka.server.authorizer.AuthorizableRequestContext;
import org.apache.kafka.server.authorizer.AuthorizationResult;
import org.apache.kafka.server.authorizer.Authorizer;
import org.apache.kafka.server.authorizer.AuthorizerServerInfo;

/**
 * The hubs' key opens topics, groups and transactions. It must not configure the broker, which can
 * be made to read the server's files. Kafka makes this by name.
 */
public final class Rights implements Authorizer {
  private static final Set<AclOperation> ON_THE_CLUSTER =
      EnumSet.of(AclOperation.DESCRIBE, AclOperation.IDEMPOTENT_WRITE);

  private static final long ROOM_TO_WRITE = 4 << 20;

  private Path logs = Path.of("");

  @Override
  public List<AuthorizationResult> authorize(
      AuthorizableRequestContext request, List<Action> actions) {
    if (actions.stream().anyMatch(Rights::addsToLog)) {
      WriteGate.awaitOpen(logs);
    }
    if (actions.stream().anyMatch(action -> action.operation() == AclOperation.WRITE)) {
      requireRoom();
    }

    String user = request.principal().getName();
    return actions.stream()
        .map(
            action ->
                user.equals(SignIn.OWN_USER)
                        || (user.equals(ConnectionString.KAFKA_USER) && isForClients(action))
                    ? AuthorizationResult.ALLOWED
                    : AuthorizationResult.DENIED)
        .toList();
  }

  // Kafka has no other hook before a write, and a backup must hold those up. Offsets are writes
  // too.
  private static boolean addsToLog(Action action) {
    return action.operation() == AclOperation.WRITE
        || (action.operation() == AclOperation.READ
            && action.resourcePattern().resourceType() == ResourceType.GROUP);
  }

  // Kafka maps sparse index files, and a full disk would fault it half way through an append.
  private void requireRoom() {
    if (!FullDisk.hasRoom(logs, ROOM_TO_WRITE)) {
      throw new KafkaStorageException(FullDisk.OF_THE_SERVER);
    }
  }

  private static boolean isForClients(Action action) {
    ResourceType type = action.resourcePattern().resourceType();
    if (type == ResourceType.TOPIC) {
      return action.operation() == AclOperation.DESCRIBE
          || !Topic.isInternal(action.resourcePattern().name());
    }
    return type == ResourceType.GROUP
        || type == ResourceType.TRANSACTIONAL_ID
        || (type == ResourceType.CLUSTER && ON_THE_CLUSTER.contains(action.operation()));
  }

  @Override
  public Map<Endpoint, ? extends CompletionStage<Void>> start(AuthorizerServerInfo server) {
    return server.endpoints().stream()
        .collect(Collectors.toMap(each -> each, each -> CompletableFuture.allOf()));
  }

  @Override
  public List<? extends CompletionStage<AclCreateResult>> createAcls(
      AuthorizableRequestContext request, List<AclBinding> bindings) {
    throw noAcls();
  }

  @Override
  public List<? extends CompletionStage<AclDeleteResult>> deleteAcls(
      AuthorizableRequestContext request, List<AclBindingFilter> filters) {
    throw noAcls();
  }

  @Override
  public Iterable<AclBinding> acls(AclBindingFilter filter) {
    return List.of();
  }

  @Override
  public void configure(Map<String, ?> configs) {
    logs = Path.of(String.valueOf(configs.get("log.dirs")));
  }

  @Override
  public void close() {}

  private static SecurityDisabledException noAcls() {
    return new SecurityDisabledException("Tarn's hubs have no ACLs.");
  }
}
