title: general questions
description: Questions with the same answer for everyone.
tools: [search_help]
