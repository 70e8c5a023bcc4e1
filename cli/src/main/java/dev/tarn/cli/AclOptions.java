package dev.tarn.cli;

import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.lake.Lake;
import dev.tarn.lake.access.AccessTree;
import dev.tarn.lake.access.Acl;
import dev.tarn.lake.access.AclEdit;
import dev.tarn.lake.access.LakeAccess;
import dev.tarn.lake.access.Mode;
import dev.tarn.lake.access.Permissions;
import dev.tarn.lake.blob.BlobPath;
import dev.tarn.lake.blob.Precondition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** What {@code tarn storage acl} changes. */
final class AclOptions {
  @Option(names = "--set", paramLabel = "ACL", description = "Replaces the whole ACL.")
  private Optional<String> set = Optional.empty();

  @Option(
      names = "--modify",
      paramLabel = "ACL",
      description = "Adds or changes entries, such as group:analysts:r-x.")
  private Optional<String> modify = Optional.empty();

  @Option(names = "--remove", paramLabel = "ACL", description = "Such as default:user:maria.")
  private Optional<String> remove = Optional.empty();

  @Option(names = "--permissions", paramLabel = "MODE", description = "Such as 0750 or rwxrwx--T.")
  private Optional<String> mode = Optional.empty();

  @Option(names = "--owner", paramLabel = "NAME", description = "The owning user.")
  private Optional<String> owner = Optional.empty();

  @Option(names = "--group", paramLabel = "NAME", description = "The owning group.")
  private Optional<String> group = Optional.empty();

  @Option(
      names = {"-r", "--recursive"},
      description = "Also changes all that a folder holds.")
  private boolean recursive;

  @Option(names = "--json", description = "Prints JSON.")
  private boolean json;

  boolean changeAnything() {
    return Stream.of(set, modify, remove, mode, owner, group).anyMatch(Optional::isPresent);
  }

  Target on(LakeAccess access, String written, Lake lake) {
    BlobPath path =
        lake.blobPath(lake.named(written))
            .filter(found -> access.blobs().find(found).isPresent())
            .orElseThrow(
                () ->
                    TarnException.failed("There is no container, folder or file " + written + "."));
    return new Target(access, path);
  }

  final class Target {
    private final LakeAccess access;
    private final BlobPath path;
    private final List<AclEdit> edits = new ArrayList<>();
    private int changed;

    private Target(LakeAccess access, BlobPath path) {
      this.access = access;
      this.path = path;
      set.ifPresent(acl -> edits.add(AclEdit.parse(AclEdit.Kind.SET, acl, access::idOf)));
      remove.ifPresent(acl -> edits.add(AclEdit.parse(AclEdit.Kind.REMOVE, acl, access::idOf)));
      modify.ifPresent(acl -> edits.add(AclEdit.parse(AclEdit.Kind.MODIFY, acl, access::idOf)));
    }

    /** Says what it did. */
    String change() {
      change(access.tree().get(path));
      return "Changed the access to %s (%d in all).".formatted(path, changed);
    }

    private void change(AccessTree.Node node) {
      boolean folder = node.blob().isFolder();
      access.tree().change(node, Precondition.NONE, before -> edited(before, folder));
      changed++;
      if (recursive && folder) {
        access.tree().changeEachChild(node, this::change);
      }
    }

    private Permissions edited(Permissions before, boolean folder) {
      Permissions after =
          before
              .withOwner(owner.map(access::idOf).orElse(before.owner()))
              .withGroup(group.map(access::idOf).orElse(before.group()));
      for (AclEdit edit : edits) {
        after = recursive ? after.editedInTree(edit, folder) : after.edited(edit, folder);
      }
      return mode.map(Mode::parse).map(after::withMode).orElse(after);
    }

    List<String> describe() {
      Permissions now = access.tree().get(path).permissions();
      Acl acl = now.acl().naming(access::nameOf);
      if (json) {
        return List.of(
            Json.pretty(
                Json.object()
                    .put("owner", access.nameOf(now.owner()))
                    .put("group", access.nameOf(now.group()))
                    .put("permissions", now.symbolic())
                    .put("acl", acl.toString())));
      }
      return Stream.concat(
              Stream.of(
                  "# owner: " + access.nameOf(now.owner()),
                  "# group: " + access.nameOf(now.group()),
                  "# permissions: " + now.symbolic()),
              acl.entries().stream().map(Object::toString))
          .toList();
    }
  }
}
