# How services mark an outcome, and a list that goes on. Keys and values are compared in lower case, word by word.
outcome:
  # Keys
  flags: [ok, success, successful, succeeded]                    # true or false
  states: [status, state, result, outcome, value, verdict, decision, answer, response, result code]  # hold a word below
  side_states: [reference status]                                # end in "status", and are not about the outcome
  codes: [status, code, status code, http status]                # hold an HTTP status
  notes: [message, msg, detail, details, description, reason]
  errors: [err, error, errors, errcode, errno, errmsg, exception, fault, failure, failed, declined, decline,
           denied, rejected, refused]
  verdicts: [ok, success, successful, succeeded, done, processed, applied, executed, approved, accepted, allowed,
             permitted, authorized, authorised, eligible, valid, found]  # false is a failure, even beside an id
  ids: [id, ids, uuid, guid, sid, pk, ref, reference, number, confirmation, receipt]  # the last word of a record's id
  about_the_call: [request id, req id, x request id, request uuid, request ref, request reference, trace id, span id,
                   correlation id, log id, error id, event id, debug id, fbtrace id, ray id, session id, timestamp, time,
                   path, method, type, title, instance, documentation url, doc url, more info, help, hint, retry after,
                   retryable, version, api version, jsonrpc, meta, took, stack, trace]
  # Values
  good: [ok, success, successful, successfully, succeeded, done, complete, completed, finished, processed, created,
         updated, deleted, saved, applied, confirmed, approved, paid, refunded, captured, settled, sent, delivered,
         booked, "true", "yes"]
  hedges: [already, previously, be, being, will, would, must, should, may, if, unless, until, only, but, "0"]  # undo a good word
  bad: [fail, failed, failure, error, errored, declined, denied, rejected, refused, invalid, unauthorized, forbidden,
        expired, aborted, blocked, insufficient, unsuccessful, ineligible, timeout, nok]
  negations: [not, "no", "false", never, nothing, unable, cannot, couldn, didn, doesn, hasn, isn, wasn, weren]
  untrue: ["false", "no", "0"]
  unfinished: [pending, processing, queued, scheduled, submitted, progress, running, waiting, awaiting, requires,
               review, hold, partial, partially, incomplete, unknown]
  ended: [canceled, cancelled, voided, reversed, closed, revoked]  # good only for a tool that is named for it
  irregular: [pay paid, send sent, resend resent, buy bought, sell sold, freeze frozen, hold held, reset reset]  # a verb, and its past
  # A read's status
  broken: [err, error, errors, errcode, errno, errmsg, exception, fault, unauthorized, unauthenticated, forbidden]
  failed: [fail, failed, failure, denied, nok]                   # these may as well be a record's own

paging:
  more: [has more, has next, has next page, more, more results, truncated, is truncated, incomplete results]
  next: [next page, next cursor, next token, next page token, next link, next url, next page url, next offset,
         odata next link, next records url, continuation token, last evaluated key]
  totals: [count, total count, total results, total items, total elements, total size, total records, odata count]
  pages: [total pages, page count, last page]
  # Beside one of these, or under it, a plain `total` or `next` is about the list.
  envelopes: [page, per page, page size, limit, offset, previous, meta, metadata, pagination, paging, page info, links]
