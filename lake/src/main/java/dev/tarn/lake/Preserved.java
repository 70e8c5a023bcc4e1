package dev.tarn.lake;

/** What a copy can take from its source besides the content. */
public enum Preserved {
  ACL,
  OWNER,
  GROUP,
  /** Metadata, and the headers that say what the content is. */
  ATTRIBUTES;

  public boolean isAccess() {
    return this != ATTRIBUTES;
  }
}
