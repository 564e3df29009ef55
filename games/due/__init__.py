"""Work that must happen later. The transaction that causes a job stores it, and a worker then claims it."""
