## Calls `work` until it ends well, and gives its result.
## @template T
## @param {(callback: (error: Error | null, result: T) => void) => void} work
## @param {{times?: number, pause?: number}} [options] The pause is in milliseconds.
export func retry(work, {times := 3, pause := 10} := {}, %%)
    for attempt range times - 1
        try
            return work(%%)
        catch
            setTimeout(%, pause * 2 ** attempt)
    return work(%%)
