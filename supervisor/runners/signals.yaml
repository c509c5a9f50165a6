# How services mark an outcome, and a list that goes on. Keys and values are compared in lower case, word by word.
outcome:
  flags: [ok, success, successful, succeeded]                    # true or false
  states: [status, state, result, outcome, value]                # hold one of the words below
  codes: [status, code, status code, http status]                # hold an HTTP status
  notes: [message, msg, detail, description, reason]
  errors: [err, error, errors, errcode, errno, errmsg, exception, fault, failure, failed, declined, decline]
  good: [ok, success, successful, succeeded, done, complete, completed, finished, processed, created, updated, deleted,
         saved, applied, confirmed, approved, paid, refunded, captured, settled, sent, delivered, booked, "true"]
  bad: [fail, failed, failure, error, errored, declined, denied, rejected, refused, invalid, unauthorized, forbidden,
        expired, aborted, blocked, insufficient, unsuccessful, unable, cannot, not, "no", "false", timeout]
  unfinished: [pending, processing, queued, scheduled, submitted, progress, running, waiting, awaiting, requires,
               review, hold, partial, partially, incomplete, unknown]
  ended: [canceled, cancelled, voided, reversed, closed, revoked]  # good only for a tool that is named for it

paging:
  more: [has more, has next, has next page, more, more results, truncated, is truncated, incomplete results]
  next: [next page, next cursor, next token, next page token, next link, next url, next page url, next offset,
         odata next link, next records url, continuation token, last evaluated key]
  totals: [count, total count, total results, total items, total elements, total size, total records, odata count]
  pages: [total pages, page count, last page]
  # Beside one of these, or under it, a plain `total` or `next` is about the list.
  envelopes: [page, per page, page size, limit, offset, previous, meta, metadata, pagination, paging, page info, links]
