description: Looks a refund up at the provider.
access: [finance]
parameters: {reference: The provider's reference}
http: "${PAYMENTS_URL}/refunds/{{ reference }}"
