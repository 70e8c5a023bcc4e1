package dev.tarn.backup;

/** What an archive holds. */
public record Summary(Header header, long files, long bytes) {}
