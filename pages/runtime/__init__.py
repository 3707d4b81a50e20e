"""Where results are computed and kept: the cache, the queue, the workers and each visit."""
