"""What a head of support asks, for a period: from facts that name no user, written with what they tell of."""
