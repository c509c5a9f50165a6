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
  condition: [if | unless | provided | as long as | but | only | maybe | perhaps | probably | guess | suppose]
  delay: [later | after | before | until | once | tomorrow | wait | hold | first | think]
  change: [instead | rather | actually | other | another | different | please correct | correct please]
  irony: [(yeah | yea | ya | sure) right | oh (great | sure | perfect | wonderful | brilliant)]
  # These hold a veto's word, and mean nothing of the kind.
  idiom:
    - after all
    - no (problem | prob | probs | worries | rush)
    - how long (until | before | till) | why not | if you (would | please) [be so kind]
    - what i (want | wanted | need | needed | meant | asked for | said | would like) | what id like

  "yes":
    - <opening>* [and] <assent> (<assent> | <more>)* <courtesy>*
  # A yes to a question just asked, but as likely the receipt of an answer.
  acknowledgement:
    - <noted> <noted>*
  noted:
    - <opening> | <courtesy> | ok | okk | okay | okey | oki | okie | k | kk | alright | all right | perfect | great | excellent | fine
    - "[thats | that is | sounds] (good | great | fine | perfect) | very good | nice | lovely | brilliant | awesome | wonderful | super"
  filler: [sure | yeah | ya | yea | exactly | right]
  opening: [oh | ah | well | then | so | in that case | obviously | anyway | got it | makes sense | fair enough | (thats | that is) fair | understood | all good | good | cool | no (problem | worries) | hi | hello | hey | <thanks>]
  assent: [<yes_word>, <it_is_right>, <go_ahead>]
  yes_word:
    - yes | yess | yea | yeah | yeh | yep | yepp | yup | ya | yah | y | ye | aye | yessir | affirmative | uh huh
    - ok | okk | okay | okey | oki | okie | k | kk | okey dokey | alright | all right | alrighty | very well
    - sure [thing] | for sure | of course | ofc | by all means | you bet
    - absolutely | definitely | certainly | obviously | indeed | exactly | precisely | totally
    - correct | confirmed | approved | agreed | deal | perfect | great | excellent | fine
    - "[i] (confirm | approve | agree | accept | consent)"
  it_is_right:
    - <that_is> [<very>] (correct | right | perfect | great | excellent | good | fine | lovely | wonderful) [now] [<for_me>]
    - <that_is> (ok | okay | alright) <for_me>
    - (thats | that is | this is) [exactly] (it | the one | what (i (want | wanted | need | needed | meant | asked for | would like) | id like))
    - "[that | this | it | that all | it all | everything | all] (sounds | sound | looks | look | seems) [<very>] (good | great | right | correct | fine | perfect) [<for_me>]"
    - (that | this | it) (works | will work | would work | will do | suits me) [well | fine | great | perfectly] [<for_me>]
    - (thatll (work | do) | works) [<for_me>]
    - (fine | good) <for_me> | is correct | all correct | spot on
    - (you got | you have got | youve got | you have) (it | that) [right] | (you are | youre) (right | correct)
  that_is:
    - thats | that is | this is | that (would | will) be | thatd be | thatll be | everything is | all is | the details are
  very: [all | very | really | just | exactly | absolutely | quite | perfectly | totally]
  for_me: [(for | to | with | by) (me | us)]
  go_ahead:
    - "[<leave>] (go ahead | go on | go for it | proceed | carry on | do (it | that | so) | make it (so | happen) | get it done) [with (it | that | <object>)]"
    - (please | pls | plz) do | lets go
    - "[<leave>] (do | confirm | go ahead with) {every} | {every} please"
  leave:
    - "[please | pls | plz] [just] | lets | [please] (you | u) (can | may) | (i (want | would like) | id like) [you] to"
  # These add to a yes, and are none by themselves.
  more:
    - <courtesy>
    - "[to | for | with] {every} | the ({deed} | {said}) (too | also | as well)"
    - "[and] [<leave>] ({deed} | {said}) [it | that | this | them | me | {every} | <object>] [(for | of | on) <object>] [{target} | to me | there | over]"
    - "[and] [<leave>] (do | process | start | submit | confirm | make | issue | file | open | log) (it | that | <object>) [(for | of | on) <object>]"
    - (i (want | would like | need) | id like) (it | that | <object>) [very much]
    - (im | i am) (sure | certain | positive) | i do | i would | it is | its (right | correct | fine | good | ok | okay)
    - (<sum> | {value} | (the | that) {noun}) (is (right | correct | fine | good) | works) | {value}
    - (thats | that is) (ok | okay | the (right | correct) (one | {noun}) | what i said)
    - good | very good | all good | cool | nice | lovely | brilliant | awesome | wonderful | super | why not
    - (that | this) one | sadly | unfortunately | im afraid | obviously | after all
    - then | now | right now | right away | already | asap | [and] <go_ahead>
  object:
    - "[the | my | that | this | a | an] ({noun} | {said}) [{noun}] [{value}]"
    - "{value} | [the] <sum> [{noun}] | (the | my) {thing} [{noun}]"
  sum: ["{currency} {amount} | {amount} [{currency}]"]
  courtesy:
    - <thanks> | please | pls | plz | kindly | sir | madam | maam | mate | man | dear | for me
    - no (problem | prob | probs | worries | rush) | thank (god | goodness) | finally | if you (would | please) [be so kind]
    - have a (good | great | nice | lovely) (day | one) | (thats | that is) all | bye
  thanks:
    - "[and] [many] (thanks | thank you | thank u | thankyou | thx | thnx | tnx | ty | tysm | cheers | ta) [so much | very much | a lot | kindly | again] [for [all] (your | the) (help | patience | time | assistance) | for helping [me]]"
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
  call_off:
    - (<hesitation> | <refusal>)* (cancel | withdraw) [it | that | this | (the | my | that) (request | {deed})] <no_more>*
  withdrawal:
    - (<hesitation> | <refusal>)* [<leave>] (withdraw [it | that | <request>] | (cancel | take back | call off) <request>) <no_more>*
  request: ["[my | the | that | this] ([{deed}] request | {deed})"]
