# Model-written. docs/languages.md explains the keys.
has:
  claims_to_have_looked: [I searched the wiki., "I've just checked your account.", "After reviewing the file, it is fine.", Our records show a payment., "According to the wiki, dogs are allowed."]
  claims_a_finding: [I found the page., Found it!, I was able to locate your booking., Here are your loans.]
  claims_none: [There is no such page., "You don't have any bookings.", "I couldn't find it.", No bookings were found., Nothing came up.]
  claims_the_whole: [Those are all the pages., You have 3 in total., That is the complete list., It is your only loan., The cheapest is the first.]
lacks:
  claims_to_have_looked: [I can check that for you., Please check your inbox., I will search once you give me a title.]
  claims_a_finding: [I can find it by its number., Here are your options.]
  claims_none: [There is no need to worry., "You don't have to do anything.", No problem., "I don't have access to that."]
  claims_the_whole: [Here are some of the pages., The first is about travel.]
