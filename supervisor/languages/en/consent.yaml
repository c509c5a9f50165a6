# What counts as a yes or a no. supervisor/languages/grammar.py explains the notation.
# Case, apostrophes and pauses are ignored, and a letter typed three times or more counts once.
word: '[^\W\d_]+'
friendly: '[👍🙏🙂😊☺😀😃😁👌✅✔❤]|[:=]-?[)D]'
deed_at: 0               # where the verb stands in a tool's name, title or summary
either: " or "
towards: [to, with]      # "to X" may be repeated only where the summary has it
joiner: '(?:oh,? )?(?:and|also|plus|btw|by the way)\b'
contrast: 'but\b'
every: [both, both of them, both of those, all, all of them, all three, the two, everything]
same:
  e-mail: [email, mail, send]
  email: [e-mail, mail, send]
  send: [ship]
  change: [update]
  update: [change]
  book: [reserve, booking, reservation]
  reserve: [book, booking, reservation]
  cancel: [cancellation]
  invoice: [receipt]
  transfer: [send]

rules:
  # Anywhere in the message, one of these makes it no yes.
  veto: [<question>, <reservation>]
  reservation: [<negation>, <condition>, <delay>, <change>, <irony>]
  question:
    - what | when | where | why | how | who | which
    - (is | isnt | was) (it | that | this) (ok | okay | right | correct | fine | sure | all right | alright)
    - (can | could | would | will | should | shall | are | did) (you | u) | (can | should | shall) (i | we)
    - (you | u) sure
  negation: [no | not | never | nope | nah | dont | cant | cannot | wont | without | except]
  condition: [if | otherwise | unless | provided | as long as | but | only | maybe | perhaps | probably | guess | suppose]
  delay: [later | after | before | until | once | tomorrow | wait | hold | first | think]
  change: [instead | rather | actually | other | another | different | please correct | correct please]
  irony: [(yeah | yea | ya | sure) right | oh (great | sure | perfect | wonderful | brilliant)]
  # These hold a veto's word, and mean nothing of the kind.
  idiom:
    - after all
    - no (problem | prob | probs | worries | rush)
    - how long (until | before | till) | why not | if you (would | please) [be so kind]
    - (what | how) i <wanted> | what id like

  "yes":
    - <opening>* [and] <assent> (<assent> | <more>)* <courtesy>*
    - <opening>* <satisfied> <opening>* <command> <more>*
  # After an answer. With none of these, the request alone may only have been sent twice.
  satisfied: [in that case | got it | makes sense | fair enough | (thats | that is) fair | understood]
  command:
    - "[<leave>] ({deed} | {said}) [it | that | this | them | me | {every} | <object>] [(for | of | on) <object>] [{target} | to me | there | over]"
    - "[<leave>] (do | process | start | submit | confirm | make | issue | file | open | log | complete) (it | that | this | <object>) [(for | of | on) <object>]"
  # These only take note of what was said.
  receipt: [(ah | oh) <noted> <noted>* | <noted>* bye <noted>*]
  # A yes to a question just asked, but as likely meant for the answer before it.
  acknowledgement:
    - <noted> <noted>*
  noted:
    - <opening> | <courtesy> | <ok> | <praise> | fine
    - "[thats | that is | sounds] [<very>] (good | fine | <praise>)"
  outright:
    - <plain_yes> | <going_on> | (please | pls | plz) do | sure | of course | absolutely | definitely | certainly | correct
    - confirm | confirmed | approve | approved | agree | agreed | accept
  plain_yes:
    - yes | yess | yea | yeah | yeh | yep | yepp | yup | ya | yah | yh | yas | yse | y | ye | aye | yessir | affirmative
  filler: [sure | yeah | ya | yea | exactly | right]
  opening:
    - oh | ah | well | then | anyway | obviously | naturally | right | heck | hell
    - <satisfied> | roger [that] | now
    - all good | [<very>] (good | nice) | cool | sweet | great stuff | no (problem | worries) | hi | hello | hey | <thanks>
  assent: [<yes_word>, <it_is_right>, <go_ahead>]
  ok: [ok | okk | okay | okey | oki | okie | k | kk | okey dokey | alright | all right | alrighty | very well]
  praise:
    - perfect | great | excellent | fantastic | wonderful | brilliant | splendid | terrific | superb | marvellous | marvelous
    - lovely | awesome | amazing | grand | ideal | super
  yes_word:
    - <plain_yes> | uh huh | mhm
    - <ok> | sure [thing | is] | for sure | of course | ofc | by all means | you bet | gladly | bingo | deal | fine
    - "[most] (absolutely | definitely | certainly) | obviously | indeed | (exactly | precisely) [so | that] | totally"
    - perfect | great | excellent | fantastic | splendid | terrific | superb | wonderful
    - "[<subject_is>] (confirmed | approved | agreed)"
    - "[i [can | do | hereby] | i am | im] (confirm | approve | agree | accept | consent | authorise | authorize) [[with | to | of] (it | that | this | everything | <object>)]"
    - i [already] (said | told you) yes | my answer is yes | i give my consent | you have my (permission | approval | consent)
  it_is_right:
    - "[<subject_is> | is | its] <very>* (correct | accurate) [now] [<for_me>]"
    - (<subject_is> | <very>) <very>* (right | true) [now] [<for_me>]
    - <subject_is> <very>* (good | fine | acceptable | in order | <praise>) [now] [<for_me>]
    - <subject_is> <ok> <for_me> | (fine | good) <for_me> | spot on | good to go
    - <subject_is> <very>* (it | the one | the (plan | idea) | (what | how) i <wanted> [it | to do] | what id like [to do])
    - <very> what i <wanted>
    - "[<subject>] (sounds | sound | looks | look | seems) <very>* (good | right | correct | fine | like a plan | <praise>) [<for_me>]"
    - "[<subject>] works [well | fine | great | perfectly] [<for_me>] | <subject> (matches | checks out | suits me)"
    - (<subject> (will | would) | thatll | thatd) (work | do) [well | fine | great | perfectly | nicely] [<for_me>]
    - (im | i am) (happy | fine | ok | okay | good) with [all of] (that | it | this)
    - (you got | you have got | youve got | you have) (it | that | everything) [<very>* (right | correct)] | you nailed it
    - (you are | youre) <very>* (right | correct)
  wanted: [want | wanted | need | needed | meant | asked for | said | would like | had in mind]
  subject:
    - (that | this | it) [all] | everything | all [of (that | it)]
    - "[all] (the | those | these | that) (details | information | info | above) [you have] | [all] details"
  subject_is:
    - <subject> (is | are | would be | will be) | thats | thatd be | thatll be | everythings | its all
  very: [all | very | really | just | exactly | absolutely | quite | perfectly | totally | entirely | completely | precisely | indeed]
  for_me: [(for | to | with | by) (me | us) | from my (side | end)]
  go_ahead:
    - "[<leave>] <going_on> [with (it | that | this | the same | <object>)]"
    - (please | pls | plz) do | lets (go | roll) [with (it | that)] | (i am | im) in
  going_on:
    - go [right] ahead | go on | go for it | proceed | carry on | crack on | continue | do (it | that | this | so) | do the needful
    - put (it | that) through | make it (so | happen) | get it done | lock it in
  leave:
    - "[please | pls | plz | kindly] [just | do] | lets | [please] (you | u) (can | may) | (i (want | wish | would like) | id like) [you] to"
  # These add to a yes, and are none by themselves.
  more:
    - <courtesy>
    - "[to | for | with] {every} | the ({deed} | {said}) (too | also | as well)"
    - "[and] <command>"
    - (i (want | would like | need) | id like) (it | that | <object>) [very much]
    - (im | i am) [<very>] (sure | certain | positive | ready) | i do | you can | it is | (its | is) <very>* (right | correct | fine | good | <ok>)
    - (<sum> | {value} | (the | that) {noun}) (is (right | correct | fine | good) | works) | {value}
    - (thats | that is) (<ok> | fair | the (right | correct) (one | {noun})) | (that | this) one | all <ok>
    - "[<very>] (good | nice) | cool | <praise> | why not | might as well | go | sadly | unfortunately | im afraid | obviously | after all"
    - then | now | right now | right away | already | asap | and <go_ahead>
  object:
    - "[the | my | that | this | a | an] ({noun} | {said} | {deed}) [{noun}] [{value}]"
    - "{value} | [the] <sum> [{noun}] | (the | my) {thing} [{noun}]"
  sum: ["{currency} {amount} | {amount} [{currency}]"]
  courtesy:
    - <thanks> | please | pls | plz | kindly | sir | madam | maam | mate | man | dear | dude | buddy | boss | for me
    - no (problem | prob | probs | worries | rush) | thank (god | goodness) | finally | if you (would | please) [be so kind]
    - have a (good | great | nice | lovely) (day | one) | (thats | that is) all | bye
  thanks:
    - "[and] [many] (thanks | thank you | thank u | thankyou | thx | thnx | tnx | ty | tysm | cheers | ta) [so much | very much | a lot | kindly | again] [for [all] (your | the) [quick] (help | patience | time | assistance) | for helping [me]]"
    - "[i] [really] appreciate (it | that | your help) | much appreciated"

  "no":
    - <hesitation>* <refusal> (<refusal> | <no_more>)*
  hesitation: [oh | ah | um | uh | hm | hmm | well | actually | sorry | wait | ok | okay | please | on second (thought | thoughts)]
  refusal:
    - no | noo | nope | nah | naw | n | no way | negative | [i] (decline | reject) [it | that]
    - (absolutely | definitely | certainly | of course | better | id rather | i would rather) not
    - not (now | right now | yet | really | today | anymore | any more | at this time | necessary | needed)
    - (dont | do not) [(do | {deed}) [it | that | anything | <object>] | go ahead | proceed]
    - i (dont | do not) (want | need) (it | that | to | <object>) [anymore | any more | after all]
    - <letting_go>
  letting_go:
    - never mind | nevermind | nvm | forget (it | that | about it) | scratch that | skip it | dont bother | no need
    - "[just] leave it [as is | as it is | alone] | [ill | i will | i want to | id like to] [just] keep (it | <object>) [after all]"
    - (i | ive | i have) changed my mind | changed my mind | stop | abort | neither | none [of (them | these | those)]
  no_more: [<thanks> | please | pls | sorry | though | anyway | actually | (its | thats | im) (ok | okay | fine | good | alright)]
  never_mind:
    - (<hesitation> | <refusal>)* <letting_go> (<refusal> | <no_more>)*
  stopping: [cancel | stop | abort | withdraw | end | terminate | take back | call off]
  not_stopping: [(dont | do not) <stopping>]
  call_off:
    - (<hesitation> | <refusal>)* (cancel | withdraw) [it | that | this | (the | my | that) (request | {deed})] <no_more>*
  withdrawal:
    - (<hesitation> | <refusal>)* [<leave>] (withdraw [it | that | <request>] | (cancel | take back | call off) <request>) <no_more>*
  request: ["[my | the | that | this] ([{deed}] request | {deed})"]
