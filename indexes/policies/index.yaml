description: The help pages that customers may read.
access: public
